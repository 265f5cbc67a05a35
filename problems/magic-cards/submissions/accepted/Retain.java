import java.util.*;

public class Retain {
    static List<Integer> namedRow(Scanner in) {
        int row = in.nextInt();
        List<Integer> cards = new ArrayList<>();
        for (int i = 0; i < 16; i++) cards.add(in.nextInt());
        return cards.subList(4 * row - 4, 4 * row);
    }

    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        int tricks = in.nextInt();
        for (int t = 1; t <= tricks; t++) {
            List<Integer> both = namedRow(in);
            both.retainAll(namedRow(in));
            String answer = both.isEmpty() ? "Cheater!" : both.size() > 1 ? "Magic Failed!" : "" + both.get(0);
            System.out.println("Case #" + t + ": " + answer);
        }
    }
}
