// Reads the judge's order, and reports on tests in a way that printing cannot imitate.
// `../report.rs` describes both formats.

#include <fcntl.h>
#include <sys/time.h>
#include <unistd.h>

#include <cstdio>
#include <ctime>
#include <set>
#include <sstream>
#include <stdexcept>
#include <string>

namespace {

class Report {
 public:
  // Why the running test needs code that could not be built.
  std::string unbuilt, unbuilt_ending;

  Report() : channel(dup(1)) {
    std::string text, line;
    char buffer[4096];
    for (ssize_t size; (size = read(0, buffer, sizeof buffer)) > 0;) text.append(buffer, size);
    std::istringstream order(text);
    std::getline(order >> secret >> limit >> line, line);
    while (std::getline(order, line)) wanted.insert(line);
    int nothing = open("/dev/null", O_RDWR);
    dup2(nothing, 0);
    dup2(nothing, 1);
  }

  bool wants_all() const { return wanted.empty(); }

  bool wants(const std::string& id) const { return wants_all() || wanted.count(id); }

  void start(const std::string& id) {
    send("start", field("id", id));
    unbuilt.clear();
    started = std::clock();
    set_timer(limit);
  }

  void end(const std::string& id, const std::string& file, std::string ending, std::string message,
           const std::string& name = "") {
    set_timer(0);
    if (!unbuilt.empty()) {
      ending = unbuilt_ending;
      message = unbuilt;
    }
    long spent = (std::clock() - started) / (CLOCKS_PER_SEC / 1000);
    send("end", field("id", id) + field("name", name.empty() ? id : name) +
                    field("file", file) + field("ending", ending) + field("message", message) +
                    ",\"cpu_ms\":" + std::to_string(spent));
  }

  // A failure in tidying up after the tests whose ids start with `scope`.
  void untidy(const std::string& scope, const std::string& message) const {
    send("untidy", field("scope", scope) + field("message", message));
  }

  // The student's destructors and threads must not hold the run up.
  [[noreturn]] void finish() const {
    send("done", "");
    _exit(0);
  }

 private:
  int channel;
  std::string secret;
  long limit = 0;
  std::set<std::string> wanted;
  std::clock_t started = 0;

  static void set_timer(long milliseconds) {
    itimerval timer = {{0, 0}, {milliseconds / 1000, milliseconds % 1000 * 1000}};
    setitimer(ITIMER_PROF, &timer, nullptr);
  }

  static std::string field(const std::string& key, const std::string& value) {
    std::string json = ",\"" + key + "\":\"";
    for (unsigned char c : value.substr(0, 1000)) {
      char escape[7];
      std::snprintf(escape, sizeof escape, c < ' ' || c == '"' || c == '\\' ? "\\u%04x" : "%c", c);
      json += escape;
    }
    return json + '"';
  }

  void send(const std::string& event, const std::string& fields) const {
    dprintf(channel, "\n%s {\"event\":\"%s\"%s}\n", secret.c_str(), event.c_str(), fields.c_str());
  }
};

// It is made before any global of the student's.
Report report __attribute__((init_priority(101)));

}  // namespace

// Called in place of code that does not build. The test fails even if it expects an exception.
extern "C" void judge_unbuilt(const char* ending, const char* why) {
  report.unbuilt_ending = ending;
  report.unbuilt = why;
  throw std::logic_error(why);
}

// The linker puts this in place of each function that is declared and never defined.
extern "C" void judge_undefined() {
  judge_unbuilt("unbuilt", "a function is declared but never defined");
}
