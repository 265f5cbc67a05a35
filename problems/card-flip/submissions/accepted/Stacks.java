import java.util.Locale;
import java.util.Scanner;
import java.util.Stack;

public class Stacks {
    static class Pile extends Stack<String> {
        void turnOnto(Pile other) {
            while (!empty()) {
                String card = pop();
                other.push((card.startsWith("U") ? "D" : "U") + card.substring(1));
            }
        }
    }

    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        for (int test = 1; ; test++) {
            int n = in.nextInt(), m = in.nextInt();
            if (n == 0) return;
            Pile[][] grid = new Pile[n][m];
            for (Pile[] row : grid)
                for (int c = 0; c < m; c++) {
                    String card = in.next().toUpperCase(Locale.ROOT);
                    if (!card.matches("[UDF][CDHS][2-9TJQKA]")) return;
                    row[c] = new Pile();
                    row[c].push(card);
                }
            int top = 0, bottom = n - 1, left = 0, right = m - 1;
            for (char flip : (n * m > 1 ? in.next() : "").toCharArray()) {
                if (flip == 'T' || flip == 'B') {
                    int from = flip == 'T' ? top++ : bottom--, onto = flip == 'T' ? top : bottom;
                    for (int c = 0; c < m; c++) grid[from][c].turnOnto(grid[onto][c]);
                } else {
                    int from = flip == 'L' ? left++ : right--, onto = flip == 'L' ? left : right;
                    for (Pile[] row : grid) row[from].turnOnto(row[onto]);
                }
            }
            StringBuilder line = new StringBuilder("Test " + test + ":");
            for (String card : grid[top][left])
                if (!card.startsWith("U")) line.append(' ').append(card.substring(1));
            System.out.println(line);
        }
    }
}
