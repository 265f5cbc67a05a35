#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static int n, moves, white[2], black[2];

static void read_list(int known[2]) {
    char word[32];
    scanf("%31s", word);
    sscanf(word, "%d,%d", &known[0], &known[1]);
}

static int all_show(const char *state, const int known[2], char colour) {
    for (int i = 0; i < 2; i++)
        if (known[i] > 0 && state[known[i] - 1] != colour) return 0;
    return 1;
}

static int compare(const void *a, const void *b) { return strcmp(a, b); }

int main(void) {
    scanf("%d %d", &n, &moves);
    if (moves >= 2) moves = 4;
    read_list(white);
    read_list(black);
    static char states[16][101];
    int count = 0;
    for (int play = 0; play < 16; play++) {
        int all = play & 1, odd = play >> 1 & 1, even = play >> 2 & 1, third = play >> 3;
        int used = all + odd + even + third;
        if (used > moves || used % 2 != moves % 2) continue;
        char *state = states[count];
        for (int card = 1; card <= n; card++) {
            int turns = all + (card % 2 ? odd : even) + (card % 3 == 1 && third);
            state[card - 1] = turns % 2 ? '0' : '1';
        }
        if (all_show(state, white, '1') && all_show(state, black, '0')) count++;
    }
    qsort(states, count, sizeof states[0], compare);
    for (int i = 0; i < count; i++) printf("%s%s", i ? "#" : "", states[i]);
    putchar('\n');
    return 0;
}
