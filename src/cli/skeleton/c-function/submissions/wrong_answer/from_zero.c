#include <stddef.h>

struct node {
    int value;
    struct node *next;
};

int largest(const int numbers[], int count) {
    int best = 0;
    for (int at = 0; at < count; at++)
        if (numbers[at] > best) best = numbers[at];
    return best;
}

struct node *reverse(struct node *first) {
    struct node *done = NULL;
    while (first) {
        struct node *rest = first->next;
        first->next = done;
        done = first;
        first = rest;
    }
    return done;
}
