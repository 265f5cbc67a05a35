// Keeps the count of shared cards from one trick to the next.
#include <stdio.h>

static void read_named_row(int named[4]) {
    int row, grid[4][4];
    scanf("%d", &row);
    for (int r = 0; r < 4; r++)
        for (int c = 0; c < 4; c++) scanf("%d", &grid[r][c]);
    for (int c = 0; c < 4; c++) named[c] = grid[row - 1][c];
}

int main(void) {
    int tricks, shared = 0, card = 0, first[4], second[4];
    scanf("%d", &tricks);
    for (int t = 1; t <= tricks; t++) {
        read_named_row(first);
        read_named_row(second);
        for (int i = 0; i < 4; i++)
            for (int j = 0; j < 4; j++)
                if (first[i] == second[j]) shared++, card = first[i];
        printf("Case #%d: ", t);
        if (shared == 1) printf("%d\n", card);
        else if (shared > 1) puts("Magic Failed!");
        else puts("Cheater!");
    }
    return 0;
}
