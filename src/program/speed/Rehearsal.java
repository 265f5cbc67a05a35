import java.io.*;
import java.nio.file.*;
import java.util.*;
import java.util.stream.*;

/** Does what exam programs do, so that the JVM can list the classes that they and javac load. */
public class Rehearsal {
    enum Side { UP, DOWN }

    public static void main(String[] arguments) throws IOException {
        Files.write(Paths.get("numbers"), List.of("1 2.5 three", "4,5"));
        try (Scanner in = new Scanner(new File("numbers"));
                BufferedReader lines = new BufferedReader(new FileReader("numbers"));
                PrintWriter out = new PrintWriter(new BufferedWriter(new FileWriter("copy")))) {
            out.printf("%d %.1f %s%n", in.nextInt(), in.nextDouble(), in.next().toUpperCase());
            out.println(in.hasNextLine() + in.nextLine().trim());
            out.println(new StringTokenizer(lines.readLine()).nextToken().matches("[0-9]+"));
            int[] numbers = Arrays.stream(lines.readLine().split("\\s*,")).mapToInt(Integer::parseInt).toArray();
            List<Integer> list = IntStream.of(numbers).boxed().collect(Collectors.toList());
            list.removeIf(number -> number > 9);
            Collections.sort(list, Comparator.reverseOrder());
            Map<Side, Deque<Integer>> piles = new TreeMap<>();
            piles.computeIfAbsent(Side.UP, side -> new ArrayDeque<>()).addAll(new LinkedList<>(list));
            Set<String> seen = new TreeSet<>(new HashSet<>(Arrays.asList("a", "b")));
            for (Side side : Side.values()) {
                switch (side) {
                    case UP: out.println(String.join("#", seen) + new Stack<Integer>().push(1)); break;
                    default: out.println(new StringBuilder().append(piles).reverse());
                }
            }
            System.out.println(seen.stream().sorted().collect(Collectors.joining(" ")));
        }
    }
}
