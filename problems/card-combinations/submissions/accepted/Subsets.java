import java.io.*;
import java.util.*;

public class Subsets {
    static boolean allShow(String row, String list, char colour) {
        for (String word : list.trim().split(",")) {
            int card = Integer.parseInt(word);
            if (card > 0 && row.charAt(card - 1) != colour) return false;
        }
        return true;
    }

    public static void main(String[] args) throws IOException {
        BufferedReader in = new BufferedReader(new InputStreamReader(System.in));
        int n = Integer.parseInt(in.readLine().trim()), c = Integer.parseInt(in.readLine().trim());
        String white = in.readLine(), black = in.readLine();
        Set<String> rows = new TreeSet<>();
        for (int moves = 0; moves < 16; moves++) {
            int used = Integer.bitCount(moves);
            if (used > c || (c - used) % 2 != 0) continue;
            StringBuilder row = new StringBuilder();
            for (int card = 1; card <= n; card++) {
                int turning = 1 | (card % 2 == 1 ? 2 : 4) | (card % 3 == 1 ? 8 : 0);
                row.append(1 - Integer.bitCount(moves & turning) % 2);
            }
            if (allShow(row.toString(), white, '1') && allShow(row.toString(), black, '0')) rows.add(row.toString());
        }
        System.out.println(String.join("#", rows));
    }
}
