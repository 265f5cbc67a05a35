#include "words.h"

int main(int argc, char *argv[]) {
    FILE *file = argc == 2 ? fopen(argv[1], "r") : NULL;
    if (!file) {
        fprintf(stderr, "count: cannot open the file\n");
        return 1;
    }
    printf("%d\n", count_words(file));
    fclose(file);
    return 0;
}
