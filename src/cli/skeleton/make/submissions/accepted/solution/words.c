#include "words.h"

int count_words(FILE *file) {
    int count = 0;
    while (fscanf(file, "%*s") != EOF) count++;
    return count;
}
