// Lets U pass for a suit.
#include <ctype.h>
#include <stdio.h>
#include <string.h>

static int is_card(char *word) {
    char side = toupper(word[0]), suit = toupper(word[1]), value = toupper(word[2]);
    return strlen(word) == 3 && strchr("UDF", side) &&
           (strchr("CDHS", suit) || suit == 'U') && strchr("23456789TJQKA", value);
}

static char piles[20][20][400][3];
static int sizes[20][20];

static void turn(int r, int c, int to_r, int to_c) {
    while (sizes[r][c]) {
        char *card = memcpy(piles[to_r][to_c][sizes[to_r][to_c]++], piles[r][c][--sizes[r][c]], 3);
        card[0] = card[0] == 'U' ? 'D' : 'U';
    }
}

int main(void) {
    for (int n, m, test = 1; scanf("%d %d", &n, &m) == 2 && n > 0; test++) {
        char word[64] = "";
        for (int i = 0; i < n * m; i++) {
            if (scanf("%63s", word) != 1 || !is_card(word)) return 0;
            for (int at = 0; at < 3; at++) piles[i / m][i % m][0][at] = toupper(word[at]);
            sizes[i / m][i % m] = 1;
        }
        if (n * m > 1) scanf("%63s", word);
        int top = 0, bottom = n - 1, left = 0, right = m - 1;
        for (char *flip = word; flip < word + n + m - 2; flip++) {
            for (int c = 0; c < m && *flip == 'T'; c++) turn(top, c, top + 1, c);
            for (int c = 0; c < m && *flip == 'B'; c++) turn(bottom, c, bottom - 1, c);
            for (int r = 0; r < n && *flip == 'L'; r++) turn(r, left, r, left + 1);
            for (int r = 0; r < n && *flip == 'R'; r++) turn(r, right, r, right - 1);
            top += *flip == 'T', bottom -= *flip == 'B', left += *flip == 'L', right -= *flip == 'R';
        }
        printf("Test %d:", test);
        for (int i = 0; i < sizes[top][left]; i++)
            if (piles[top][left][i][0] != 'U') printf(" %.2s", piles[top][left][i] + 1);
        putchar('\n');
    }
}
