// Runs the instructor's Catch2 tests.

#define CATCH_CONFIG_RUNNER
// A crash ends the run, and the judge starts another for the remaining tests.
#define CATCH_CONFIG_NO_POSIX_SIGNALS
#include <catch2/catch.hpp>

#include "report.hpp"

namespace {

// The running test's first failure.
std::string ending, message;

struct Listener : Catch::TestEventListenerBase {
  using TestEventListenerBase::TestEventListenerBase;

  bool assertionEnded(const Catch::AssertionStats& stats) override {
    const Catch::AssertionResult& result = stats.assertionResult;
    if (result.isOk() || !message.empty()) return true;
    if (result.getResultType() == Catch::ResultWas::ThrewException) {
      ending = "error";
      message = "it threw an exception: " + result.getMessage();
    } else if (result.hasExpression()) {
      message = result.getExpressionInMacro();
      if (result.hasExpandedExpression()) message += "\nwhich is " + result.getExpandedExpression();
    } else {
      message = result.getMessage();
    }
    return true;
  }
};

}  // namespace

int main() {
  auto config = std::make_shared<Catch::Config>(Catch::ConfigData());
  Catch::getCurrentMutableContext().setConfig(config);
  Catch::RunContext context(config, std::make_unique<Listener>(Catch::ReporterConfig(config)));
  for (const Catch::TestCase& test : Catch::getRegistryHub().getTestCaseRegistry().getAllTests()) {
    if (!report.wants(test.name)) continue;
    report.start(test.name);
    ending = "failed";
    message.clear();
    if (test.isHidden() || test.okToFail()) {
      ending = "skipped";
    } else if (context.runTest(test).testCases.passed) {
      ending = "passed";
    }
    report.end(test.name, test.lineInfo.file, ending, message);
  }
  // The student's destructors and threads must not hold the run up.
  _exit(0);
}
