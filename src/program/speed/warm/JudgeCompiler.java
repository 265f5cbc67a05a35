import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;

/** Runs javac once for each request. sandbox/helper/resident.rs describes the exchange. */
public final class JudgeCompiler {
    private static final int DECLINED = 255;

    /** Less than javac has by itself, so that no source is deep enough to compile only here. */
    private static final long STACK = 320 << 10;

    private JudgeCompiler() {}

    public static void main(String[] arguments) {
        System.setProperty("java.class.path", ".");
        new Thread(null, JudgeCompiler::serve, "main", STACK).start();
    }

    private static void serve() {
        try (InputStream requests = new FileInputStream("/proc/self/fd/3");
                OutputStream replies = new FileOutputStream("/proc/self/fd/4")) {
            byte[] request = new byte[64 << 10];
            for (int status = 0; ; ) {
                replies.write((status + " 0\n").getBytes(StandardCharsets.UTF_8));
                int length = requests.read(request) - 1;
                String words = new String(request, 0, length, StandardCharsets.UTF_8);
                status = com.sun.tools.javac.Main.compile(words.split("\0", -1));
                // Above 1, the fault is not in the source.
                status = status > 1 ? DECLINED : status;
                System.out.flush();
                System.err.flush();
            }
        } catch (IOException lost) {
            System.exit(DECLINED);
        }
    }
}
