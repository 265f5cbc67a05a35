package judge_harness;

import com.sun.management.OperatingSystemMXBean;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.lang.management.ManagementFactory;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Set;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.engine.UniqueId;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.launcher.TestExecutionListener;
import org.junit.platform.launcher.TestIdentifier;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;

/** Runs the instructor's JUnit 4 and 5 tests. `../report.rs` describes what it reads and writes. */
public final class Harness implements TestExecutionListener, Runnable {
  private static volatile String unbuilt;

  private final OperatingSystemMXBean system =
      (OperatingSystemMXBean) ManagementFactory.getOperatingSystemMXBean();
  private final PrintStream channel = System.out;
  private final String secret;
  private final long limit;
  private TestIdentifier running;
  private long started;

  private Harness(String secret, long limit) {
    this.secret = secret;
    this.limit = limit;
  }

  public static void main(String[] arguments) throws IOException {
    String[] order = new String(System.in.readAllBytes(), StandardCharsets.UTF_8).split("\n");
    Harness harness = new Harness(order[0], Long.parseLong(order[1]));
    System.in.close();
    System.setIn(new ByteArrayInputStream(new byte[0]));
    System.setOut(new PrintStream(OutputStream.nullOutputStream()));

    LauncherDiscoveryRequestBuilder request = LauncherDiscoveryRequestBuilder.request();
    request.configurationParameter("junit.jupiter.execution.parallel.enabled", "false");
    for (int at = 3; at < order.length; at++) {
      request.selectors(DiscoverySelectors.selectUniqueId(order[at]));
    }
    if (order.length == 3) {
      request.selectors(DiscoverySelectors.selectClasspathRoots(Set.of(Path.of("."))));
    }
    Thread watchdog = new Thread(harness);
    watchdog.setDaemon(true);
    watchdog.start();
    LauncherFactory.create().execute(request.build(), harness);
    // A thread that the student left running must not hold the run up.
    Runtime.getRuntime().halt(0);
  }

  /** Called in place of code that does not build. The test fails even if it expects an error. */
  public static Error unbuilt(String why) {
    unbuilt = why;
    return new Error(why);
  }

  /** Ends the run when a test has used up its time. */
  @Override
  public void run() {
    while (true) {
      java.util.concurrent.locks.LockSupport.parkNanos(50_000_000);
      synchronized (this) {
        if (running != null && milliseconds() - started > limit) {
          end(running, "late", "", "");
          Runtime.getRuntime().halt(0);
        }
      }
    }
  }

  @Override
  public synchronized void executionStarted(TestIdentifier test) {
    if (test.isTest()) {
      send("start", field("id", test.getUniqueId()));
      running = test;
      started = milliseconds();
    }
  }

  @Override
  public synchronized void executionSkipped(TestIdentifier test, String reason) {
    end(test, "skipped", "", "");
  }

  @Override
  public synchronized void executionFinished(TestIdentifier test, TestExecutionResult result) {
    Throwable error = result.getThrowable().orElse(null);
    String message = unbuilt != null ? unbuilt : message(error);
    boolean failed = result.getStatus() == TestExecutionResult.Status.FAILED;
    if (!test.isTest()) {
      if (failed) send("broken", field("message", message) + field("detail", frames(error)));
    } else if (unbuilt != null) {
      end(test, "unbuilt", message, "");
    } else if (failed) {
      boolean isCheck = error instanceof AssertionError;
      end(test, isCheck ? "failed" : "error", message, isCheck ? "" : frames(error));
    } else {
      end(test, error == null ? "passed" : "skipped", message, "");
    }
    unbuilt = null;
  }

  private void end(TestIdentifier test, String ending, String message, String detail) {
    // The id's parts are the engine, the class, and then what leads to the test.
    String file = "";
    StringBuilder name = new StringBuilder();
    for (UniqueId.Segment part : UniqueId.parse(test.getUniqueId()).getSegments()) {
      String value = part.getValue().replaceFirst("\\(.*", "");
      if (part.getType().equals("engine")) continue;
      if (file.isEmpty()) file = value.replaceFirst(".*\\.", "").replaceFirst("\\$.*", "");
      else name.append(name.length() == 0 || value.startsWith("#") ? "" : ".").append(value);
    }
    long spent = running == null ? 0 : milliseconds() - started;
    running = null;
    send(
        "end",
        field("id", test.getUniqueId()) + field("file", file) + field("name", name.toString())
            + field("ending", ending) + field("message", message) + field("detail", detail)
            + ",\"cpu_ms\":" + spent);
  }

  private static String message(Throwable error) {
    if (error == null) return "";
    boolean speaksForItself = error instanceof AssertionError && error.getMessage() != null;
    return speaksForItself ? error.getMessage() : error.toString();
  }

  /** The innermost calls outside Java's own library, up to the framework. */
  private static String frames(Throwable error) {
    StringBuilder lines = new StringBuilder();
    int shown = 0;
    for (StackTraceElement frame : error.getStackTrace()) {
      if (frame.getClassName().startsWith("org.junit.") || shown == 4) break;
      if (frame.getModuleName() != null) continue;
      lines.append("at ").append(frame).append('\n');
      shown++;
    }
    return lines.toString();
  }

  private long milliseconds() {
    return system.getProcessCpuTime() / 1_000_000;
  }

  private void send(String event, String fields) {
    String line = "\n" + secret + " {\"event\":\"" + event + "\"" + fields + "}\n";
    channel.writeBytes(line.getBytes(StandardCharsets.UTF_8));
    channel.flush();
  }

  private static String field(String key, String value) {
    StringBuilder json = new StringBuilder(",\"" + key + "\":\"");
    for (char c : value.substring(0, Math.min(value.length(), 1000)).toCharArray()) {
      if (c >= ' ' && c != '"' && c != '\\') json.append(c);
      else json.append("\\u").append(Integer.toHexString(0x10000 + c).substring(1));
    }
    return json.append('"').toString();
  }
}
