#include <stdio.h>

int count_words(FILE *file);
