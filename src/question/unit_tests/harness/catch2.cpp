// Runs the instructor's Catch2 tests, on version 2 or 3.

#define CATCH_CONFIG_RUNNER
// A crash ends the run, and the judge starts another for the remaining tests.
#define CATCH_CONFIG_NO_POSIX_SIGNALS
#include "judge_catch.hpp"
#include "report.hpp"

#if CATCH_VERSION_MAJOR == 2
using ListenerBase = Catch::TestEventListenerBase;
using Heard = bool;
#else
#include <catch2/reporters/catch_reporter_event_listener.hpp>
using ListenerBase = Catch::EventListenerBase;
using Heard = void;
// The judge looks for this name to know that it must link Catch2's library.
int judge_needs_libcatch2;
#endif

namespace {

// The running test's first failure.
std::string ending, message;

struct Listener : ListenerBase {
  using ListenerBase::ListenerBase;

  Heard assertionEnded(const Catch::AssertionStats& stats) override {
    const Catch::AssertionResult& result = stats.assertionResult;
    if (result.isOk() || !message.empty()) return Heard(true);
    if (result.getResultType() == Catch::ResultWas::ThrewException) {
      ending = "error";
      message = "it threw an exception: " + std::string(result.getMessage());
    } else if (result.hasExpression()) {
      message = result.getExpressionInMacro();
      if (result.hasExpandedExpression()) message += "\nwhich is " + result.getExpandedExpression();
    } else {
      message = std::string(result.getMessage());
    }
    return Heard(true);
  }
};

template <class Test>
void run(Catch::RunContext& context, const Test& test, const Catch::TestCaseInfo& info) {
  std::string name = info.name, id = name + std::string(info.className);
  if (!report.wants(id)) return;
  report.start(id);
  ending = "failed";
  message.clear();
  if (info.isHidden() || info.okToFail()) {
    ending = "skipped";
  } else if (auto counts = context.runTest(test).testCases; !counts.failed) {
    ending = counts.passed ? "passed" : "skipped";
  }
  report.end(id, info.lineInfo.file, ending, message, name);
}

}  // namespace

int main() {
  Catch::ConfigData settings;
  settings.rngSeed = 1;
  auto& registry = Catch::getRegistryHub().getTestCaseRegistry();
#if CATCH_VERSION_MAJOR == 2
  auto config = std::make_shared<Catch::Config>(settings);
  Catch::getCurrentMutableContext().setConfig(config);
  Catch::RunContext context(config, std::make_unique<Listener>(Catch::ReporterConfig(config)));
  for (const auto& test : registry.getAllTests()) run(context, test, test);
#else
  Catch::Config config(settings);
  Catch::getCurrentMutableContext().setConfig(&config);
  Catch::RunContext context(&config, Catch::Detail::make_unique<Listener>(&config));
  for (const auto& test : registry.getAllTests()) run(context, test, test.getTestCaseInfo());
#endif
  report.finish();
}
