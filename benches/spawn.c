/* The floor under any grader: spawn COUNT COMMAND... starts the command that many times, two at
   once, and waits for each. */
#include <pthread.h>
#include <spawn.h>
#include <stdlib.h>
#include <sys/wait.h>

static int count;

static void *work(void *command) {
    char **words = command, *environment[] = {NULL};
    for (int run = 0; run < count / 2; run++) {
        pid_t pid;
        int status;
        if (posix_spawnp(&pid, words[0], NULL, NULL, words, environment)) exit(1);
        if (waitpid(pid, &status, 0) < 0 || status) exit(1);
    }
    return NULL;
}

int main(int argc, char **argv) {
    pthread_t other;
    if (argc < 3) return 2;
    count = atoi(argv[1]);
    if (pthread_create(&other, NULL, work, argv + 2)) return 1;
    work(argv + 2);
    return pthread_join(other, NULL);
}
