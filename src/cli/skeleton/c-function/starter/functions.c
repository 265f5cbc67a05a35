#include <stddef.h>

struct node {
    int value;
    struct node *next;
};

int largest(const int numbers[], int count) { return 0; }

struct node *reverse(struct node *first) { return NULL; }
