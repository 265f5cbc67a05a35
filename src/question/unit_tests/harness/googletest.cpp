// Runs the instructor's GoogleTest tests.

#include <gtest/gtest.h>

#include "report.hpp"

// The `main` among the tests, if there is one. It may add environments and set flags.
extern "C" int judge_main(int, char**) __attribute__((weak));

// The linker sends every call of `UnitTest::Run`, which is `RUN_ALL_TESTS`, to `run_chosen`.
int run_all(testing::UnitTest&) asm("__real__ZN7testing8UnitTest3RunEv");
int run_chosen(testing::UnitTest&) asm("__wrap__ZN7testing8UnitTest3RunEv");

namespace {

std::string id_of(const testing::TestInfo& test) {
  return std::string(test.test_suite_name()) + "." + test.name();
}

const testing::TestPartResult* failure_in(const testing::TestResult& result) {
  for (int at = 0; at < result.total_part_count(); at++) {
    if (result.GetTestPartResult(at).failed()) return &result.GetTestPartResult(at);
  }
  return nullptr;
}

class Listener : public testing::EmptyTestEventListener {
  void OnTestStart(const testing::TestInfo& test) override { report.start(id_of(test)); }

  void OnTestDisabled(const testing::TestInfo& test) {
    report.end(id_of(test), test.file(), "skipped", "");
  }

  void OnTestEnd(const testing::TestInfo& test) override {
    if (const auto* part = failure_in(*test.result())) {
      // An uncaught exception is the one failure that has no place in the source.
      report.end(id_of(test), test.file(), part->file_name() ? "failed" : "error", part->summary());
    } else {
      report.end(id_of(test), test.file(), test.result()->Passed() ? "passed" : "skipped", "");
    }
  }

  void OnTestSuiteEnd(const testing::TestSuite& suite) override {
    const auto* part = failure_in(suite.ad_hoc_test_result());
    if (part) report.untidy(std::string(suite.name()) + ".", part->summary());
  }

  void OnTestProgramEnd(const testing::UnitTest& all) override {
    if (const auto* part = failure_in(all.ad_hoc_test_result())) report.untidy("", part->summary());
  }
};

}  // namespace

int run_chosen(testing::UnitTest& all) {
  std::string filter = ":";
  for (int suite = 0; suite < all.total_test_suite_count(); suite++) {
    for (int at = 0; at < all.GetTestSuite(suite)->total_test_count(); at++) {
      std::string id = id_of(*all.GetTestSuite(suite)->GetTestInfo(at));
      if (report.wants(id)) filter += id + ":";
    }
  }
  if (!report.wants_all()) testing::GTEST_FLAG(filter) = filter;
  testing::GTEST_FLAG(random_seed) = 1;
  all.listeners().Append(new Listener);
  run_all(all);
  report.finish();
}

int main(int count, char** arguments) {
  if (judge_main) return judge_main(count, arguments);
  testing::InitGoogleTest(&count, arguments);
  return RUN_ALL_TESTS();
}
