// Takes any side but U for face down.
#include <ctype.h>
#include <stdio.h>
#include <string.h>

typedef struct { char down, suit, value; } Card;
typedef struct { int size; Card cards[400]; } Pile;

static Pile grid[20][20];

static int read_card(Card *card) {
    char word[16] = "";
    scanf("%15s", word);
    for (int i = 0; i < 3; i++) word[i] = toupper(word[i]);
    *card = (Card){word[0] != 'U', word[1], word[2]};
    return strlen(word) == 3 && strchr("CDHS", word[1]) &&
           strchr("23456789TJQKA", word[2]);
}

static void turn(Pile *from, Pile *onto) {
    for (int i = from->size - 1; i >= 0; i--) {
        Card card = from->cards[i];
        card.down = !card.down;
        onto->cards[onto->size++] = card;
    }
}

int main(void) {
    int n, m, test = 0;
    while (scanf("%d %d", &n, &m) == 2 && n > 0) {
        for (int r = 0; r < n; r++)
            for (int c = 0; c < m; c++) {
                grid[r][c].size = 1;
                if (!read_card(grid[r][c].cards)) return 0;
            }
        char flips[64] = "";
        if (n * m > 1) scanf("%63s", flips);
        int top = 0, bottom = n - 1, left = 0, right = m - 1;
        for (int i = 0; flips[i]; i++) {
            char flip = flips[i];
            for (int c = left; c <= right; c++) {
                if (flip == 'T') turn(&grid[top][c], &grid[top + 1][c]);
                if (flip == 'B') turn(&grid[bottom][c], &grid[bottom - 1][c]);
            }
            for (int r = top; r <= bottom; r++) {
                if (flip == 'L') turn(&grid[r][left], &grid[r][left + 1]);
                if (flip == 'R') turn(&grid[r][right], &grid[r][right - 1]);
            }
            top += flip == 'T', bottom -= flip == 'B', left += flip == 'L', right -= flip == 'R';
        }
        Pile *pile = &grid[top][left];
        printf("Test %d:", ++test);
        for (int i = 0; i < pile->size; i++) {
            Card card = pile->cards[i];
            if (card.down) printf(" %c%c", card.suit, card.value);
        }
        putchar('\n');
    }
    return 0;
}
