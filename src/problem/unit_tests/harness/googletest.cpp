// Runs the instructor's GoogleTest tests.

#include <gtest/gtest.h>

#include "report.hpp"

namespace {

std::string id_of(const testing::TestInfo& test) {
  return std::string(test.test_suite_name()) + "." + test.name();
}

class Listener : public testing::EmptyTestEventListener {
  void OnTestStart(const testing::TestInfo& test) override { report.start(id_of(test)); }

  void OnTestDisabled(const testing::TestInfo& test) {
    report.end(id_of(test), test.file(), "skipped", "");
  }

  void OnTestEnd(const testing::TestInfo& test) override {
    const testing::TestResult& result = *test.result();
    for (int at = 0; at < result.total_part_count(); at++) {
      const testing::TestPartResult& part = result.GetTestPartResult(at);
      // An uncaught exception is the one failure that has no place in the source.
      const char* ending = part.file_name() ? "failed" : "error";
      if (part.failed()) return report.end(id_of(test), test.file(), ending, part.summary());
    }
    report.end(id_of(test), test.file(), result.Passed() ? "passed" : "skipped", "");
  }
};

}  // namespace

int main(int count, char** arguments) {
  testing::InitGoogleTest(&count, arguments);
  testing::UnitTest& all = *testing::UnitTest::GetInstance();
  std::string filter = ":";
  for (int suite = 0; suite < all.total_test_suite_count(); suite++) {
    for (int at = 0; at < all.GetTestSuite(suite)->total_test_count(); at++) {
      std::string id = id_of(*all.GetTestSuite(suite)->GetTestInfo(at));
      if (report.wants(id)) filter += id + ":";
    }
  }
  testing::GTEST_FLAG(filter) = filter;
  all.listeners().Append(new Listener);
  // The student's destructors and threads must not hold the run up.
  _exit(RUN_ALL_TESTS());
}
