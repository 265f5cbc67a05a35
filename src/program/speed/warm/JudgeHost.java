import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/**
 * Runs a program once for each request, each time from new copies of its classes.
 * sandbox/helper/resident.rs describes the exchange.
 */
public final class JudgeHost extends ClassLoader {
    private static final int DECLINED = 255;
    private static final byte[] REQUEST = new byte[64 << 10];

    // The folder that these classes come from is emptied once the host is ready.
    private static final InputStream INPUT = new Input();
    private static final Output OUT = new Output(FileDescriptor.out);
    private static final Output ERR = new Output(FileDescriptor.err);

    private static InputStream requests;
    private static OutputStream replies;

    private static final class Input extends FileInputStream {
        Input() {
            super(FileDescriptor.in);
        }

        @Override
        public void close() {}
    }

    private static final class Output extends BufferedOutputStream {
        Output(FileDescriptor descriptor) {
            super(new FileOutputStream(descriptor), 128);
        }

        PrintStream printer(String name) throws IOException {
            String encoding = System.getProperty("sun." + name + ".encoding", Charset.defaultCharset().name());
            return new PrintStream(this, true, System.getProperty(name + ".encoding", encoding));
        }

        /** How much of this a JVM would have lost depends on its version. */
        boolean isPending() {
            return count > 0;
        }

        @Override
        public void close() throws IOException {
            flush();
        }
    }

    private JudgeHost() {
        super(null);
    }

    @Override
    protected Class<?> findClass(String name) throws ClassNotFoundException {
        if (name.equals("JudgeHost")) return JudgeHost.class;
        try (InputStream file = new FileInputStream(name.replace('.', '/') + ".class")) {
            byte[] bytes = file.readAllBytes();
            return defineClass(name, bytes, 0, bytes.length);
        } catch (IOException absent) {
            throw new ClassNotFoundException(name);
        }
    }

    public static void main(String[] arguments) throws IOException {
        requests = new FileInputStream("/proc/self/fd/3");
        replies = new FileOutputStream("/proc/self/fd/4");
        exit(0);
    }

    /** The program calls this for System.exit. It never returns, so no more of that run happens. */
    public static void exit(int status) {
        try {
            while (true) {
                boolean isSure = !OUT.isPending() && !ERR.isPending();
                replies.write(((isSure ? status & 255 : DECLINED) + " 0\n").getBytes(StandardCharsets.UTF_8));
                int length = requests.read(REQUEST) - 1;
                status = run(new String(REQUEST, 0, length, StandardCharsets.UTF_8).split("\0", -1));
            }
        } catch (Throwable unlike) {
            Runtime.getRuntime().halt(DECLINED);
        }
    }

    /** The words are the main class and its arguments. */
    private static int run(String[] words) throws IOException, ReflectiveOperationException {
        System.setIn(new BufferedInputStream(INPUT));
        System.setOut(OUT.printer("stdout"));
        System.setErr(ERR.printer("stderr"));
        Method main = new JudgeHost().loadClass(words[0]).getMethod("main", String[].class);
        if (!Modifier.isStatic(main.getModifiers()) || main.getReturnType() != void.class) return DECLINED;
        main.setAccessible(true);
        try {
            main.invoke(null, (Object) Arrays.copyOfRange(words, 1, words.length));
            return 0;
        } catch (InvocationTargetException uncaught) {
            return report(uncaught.getCause());
        }
    }

    private static int report(Throwable uncaught) {
        for (Throwable cause = uncaught; cause != null; cause = cause.getCause()) {
            if (cause instanceof Error) return DECLINED;
            cause.setStackTrace(withoutHost(cause.getStackTrace()));
        }
        System.err.print("Exception in thread \"main\" ");
        uncaught.printStackTrace();
        return 1;
    }

    private static StackTraceElement[] withoutHost(StackTraceElement[] frames) {
        int end = 0;
        while (end < frames.length && !frames[end].getClassName().equals("JudgeHost")) end++;
        while (end > 0 && frames[end - 1].getClassName().contains(".reflect.")) end--;
        return Arrays.copyOf(frames, end);
    }
}
