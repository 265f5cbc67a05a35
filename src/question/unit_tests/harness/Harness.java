package judge_harness;

import com.sun.management.OperatingSystemMXBean;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.lang.annotation.Annotation;
import java.lang.management.ManagementFactory;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import org.junit.platform.engine.DiscoverySelector;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.engine.UniqueId;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.engine.support.descriptor.MethodSource;
import org.junit.platform.launcher.Launcher;
import org.junit.platform.launcher.LauncherDiscoveryRequest;
import org.junit.platform.launcher.TestExecutionListener;
import org.junit.platform.launcher.TestIdentifier;
import org.junit.platform.launcher.TestPlan;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;

/** Runs the instructor's JUnit 4 and 5 tests. `../report.rs` describes what it reads and writes. */
public final class Harness implements TestExecutionListener, Runnable {
  /** The tests draw their random numbers and their seeds from this. */
  public static final Random CHANCE = new Random();

  private static volatile String unbuilt;
  private static volatile String unbuiltEnding;

  private final OperatingSystemMXBean system =
      (OperatingSystemMXBean) ManagementFactory.getOperatingSystemMXBean();
  private final PrintStream channel = System.out;
  private final String secret;
  private final long limit;
  private final long seed;
  private TestIdentifier running;
  private String last = "";
  private long started;

  private Harness(String[] order) {
    secret = order[0];
    limit = Long.parseLong(order[1]);
    seed = Long.parseUnsignedLong(order[2]);
    CHANCE.setSeed(seed);
  }

  public static void main(String[] arguments) throws IOException {
    String[] order = new String(System.in.readAllBytes(), StandardCharsets.UTF_8).split("\n");
    Harness harness = new Harness(order);
    System.in.close();
    System.setIn(new ByteArrayInputStream(new byte[0]));
    System.setOut(new PrintStream(OutputStream.nullOutputStream()));

    Launcher launcher = LauncherFactory.create();
    List<DiscoverySelector> chosen = order.length == 3 ? allClasses(launcher) : new ArrayList<>();
    for (int at = 3; at < order.length; at++) {
      chosen.add(DiscoverySelectors.selectUniqueId(order[at]));
    }
    Thread watchdog = new Thread(harness);
    watchdog.setDaemon(true);
    watchdog.start();
    launcher.execute(request(chosen), harness);
    harness.send("done", "");
    // A thread that the student left running must not hold the run up.
    Runtime.getRuntime().halt(0);
  }

  private static LauncherDiscoveryRequest request(List<? extends DiscoverySelector> chosen) {
    return LauncherDiscoveryRequestBuilder.request()
        .configurationParameter("junit.jupiter.execution.parallel.enabled", "false")
        .configurationParameter("junit.jupiter.execution.order.random.seed", "0")
        .selectors(chosen)
        .build();
  }

  /** Every class of tests, but for those that a suite runs already. */
  private static List<DiscoverySelector> allClasses(Launcher launcher) {
    TestPlan plan =
        launcher.discover(request(DiscoverySelectors.selectClasspathRoots(Set.of(Path.of(".")))));
    List<TestIdentifier> classes = new ArrayList<>();
    for (TestIdentifier engine : plan.getRoots()) classes.addAll(plan.getChildren(engine));
    classes.sort(Comparator.comparing(TestIdentifier::getUniqueId));
    Set<Object> inSuites = new HashSet<>();
    for (TestIdentifier suite : classes) {
      for (TestIdentifier part : plan.getDescendants(suite)) {
        if (!part.getSource().equals(suite.getSource())) inSuites.add(part.getSource());
      }
    }
    List<DiscoverySelector> chosen = new ArrayList<>();
    for (TestIdentifier whole : classes) {
      if (whole.getSource().isPresent() && inSuites.contains(whole.getSource())) continue;
      chosen.add(DiscoverySelectors.selectUniqueId(whole.getUniqueId()));
    }
    return chosen;
  }

  /** Throws a checked exception from a test that declares none. */
  @SuppressWarnings("unchecked")
  public static <T extends Throwable> Error unchecked(Throwable error) throws T {
    throw (T) error;
  }

  /** Called in place of code that does not build. The test fails even if it expects an error. */
  public static Error unbuilt(String ending, String why) {
    unbuiltEnding = ending;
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
    CHANCE.setSeed(seed + test.getUniqueId().hashCode());
    if (test.isTest()) {
      send("start", field("id", test.getUniqueId()));
      running = test;
      last = test.getUniqueId();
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
      String said = failed ? field("message", message) + field("detail", frames(error)) : "";
      boolean hasRun = last.startsWith(test.getUniqueId());
      if (failed && hasRun) send("untidy", field("scope", test.getUniqueId()) + said);
      else if (failed) send("broken", said + (unbuilt == null ? "" : field("cause", "name")));
      else if (error != null) end(test, "skipped", "", "");
    } else if (unbuilt != null) {
      end(test, unbuiltEnding, message, "");
    } else if (failed) {
      boolean isCheck = error instanceof AssertionError;
      end(test, isCheck ? "failed" : "error", message, isCheck ? "" : frames(error));
    } else {
      end(test, error == null ? "passed" : "skipped", message, "");
    }
    unbuilt = null;
    CHANCE.setSeed(seed);
  }

  private void end(TestIdentifier test, String ending, String message, String detail) {
    // The id's parts are the engine, the class, and then what leads to the test.
    Object source = test.getSource().orElse(null);
    MethodSource method = source instanceof MethodSource ? (MethodSource) source : null;
    String owner = method == null ? "" : method.getClassName();
    String file = "";
    StringBuilder name = new StringBuilder();
    for (UniqueId.Segment part : UniqueId.parse(test.getUniqueId()).getSegments()) {
      String value = part.getValue().replaceFirst("\\(.*", "");
      if (part.getType().equals("engine")) continue;
      // In a suite, another class follows the suite's own.
      if (file.isEmpty() || name.length() == 0 && value.equals(owner)) {
        file = value.replaceFirst(".*\\.", "").replaceFirst("\\$.*", "");
      } else {
        name.append(name.length() == 0 || value.startsWith("#") ? "" : ".").append(value);
      }
    }
    long spent = running == null ? 0 : milliseconds() - started;
    running = null;
    send(
        "end",
        field("id", test.getUniqueId()) + field("file", file) + field("name", name.toString())
            + field("ending", ending) + field("message", message) + field("detail", detail)
            + ",\"cpu_ms\":" + spent + (method == null ? "" : grading(method)));
  }

  /** What the `@GradedTest` of Gradescope's samples or of JGrade says. */
  private static String grading(MethodSource source) {
    StringBuilder fields = new StringBuilder();
    try {
      for (java.lang.reflect.Method method : source.getJavaClass().getMethods()) {
        if (method.getName().equals(source.getMethodName().replaceFirst("\\[.*", ""))) {
          grading(method.getAnnotations(), fields);
        }
      }
      if (fields.length() == 0) grading(source.getJavaMethod().getAnnotations(), fields);
    } catch (ReflectiveOperationException | RuntimeException noSuchMethod) {
      // A runner may make up tests that are no methods.
    }
    return fields.toString();
  }

  private static void grading(Annotation[] annotations, StringBuilder fields)
      throws ReflectiveOperationException {
    for (Annotation annotation : annotations) {
      if (!annotation.annotationType().getSimpleName().equals("GradedTest")) continue;
      for (java.lang.reflect.Method key : annotation.annotationType().getDeclaredMethods()) {
        key.setAccessible(true);
        String value = key.invoke(annotation).toString().toLowerCase(java.util.Locale.ROOT);
        if (key.getName().equals("visibility")) fields.append(field("visibility", value));
        if (key.getName().matches("points|max_score")) fields.append(",\"weight\":" + value);
      }
    }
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
