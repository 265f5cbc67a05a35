#include <stdio.h>
#include <stdlib.h>

int main(void) {
    int count;
    scanf("%d", &count);
    int *numbers = malloc(count * sizeof *numbers);
    for (int at = 0; at < count; at++) scanf("%d", &numbers[at]);
    while (count > 0) printf("%d\n", numbers[--count]);
    free(numbers);
    return 0;
}
