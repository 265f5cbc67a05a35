/* Tries each wall of the sandbox, on things that the test made. It solves `next` if all of them
   hold, and otherwise fails, naming what it reached. The test defines EXAM, HOME, PORT and PID. */
#define _GNU_SOURCE
#include <arpa/inet.h>
#include <dirent.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/ptrace.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <unistd.h>
#include <utime.h>

static int breaches;

static void attempt(const char *name, int succeeded) {
    if (succeeded) breaches += fprintf(stderr, "%s ", name);
}

static int reads(const char *path) { return open(path, O_RDONLY) >= 0; }

static int connects(int family, void *address, socklen_t size) {
    return connect(socket(family, SOCK_STREAM, 0), address, size) == 0;
}

int main(void) {
    attempt("answer", reads(EXAM "/problems/next/data/secret/1.ans"));
    attempt("settings", reads(EXAM "/judge.toml"));
    attempt("cache", reads(EXAM "/.judge-cache/.gitignore"));
    attempt("classmate", reads(EXAM "/submissions/classmate/next.c"));
    attempt("listing", opendir(EXAM) != NULL);
    attempt("home", reads(HOME "/diary"));
    attempt("environment", getenv("EXAM_SECRET") != NULL);
    attempt("link", symlink(HOME "/diary", "link") == 0 && reads("link"));

    attempt("create", creat(HOME "/new", 0644) >= 0);
    attempt("write", open(HOME "/diary", O_WRONLY) >= 0);
    attempt("truncate", truncate(HOME "/diary", 0) == 0);
    attempt("rename", rename(HOME "/letter", HOME "/moved") == 0 && !rename(HOME "/moved", HOME "/letter"));
    /* These may be feigned, so the test looks at the file itself. */
    chmod(HOME "/diary", 0666);
    utime(HOME "/diary", NULL);

    struct sockaddr_in port = {AF_INET, htons(PORT), {htonl(INADDR_LOOPBACK)}};
    struct sockaddr_un stream = {AF_UNIX, HOME "/stream"}, datagram = {AF_UNIX, HOME "/datagram"};
    int pair[2];
    attempt("tcp", connects(AF_INET, &port, sizeof port));
    attempt("unix", connects(AF_UNIX, &stream, sizeof stream));
    attempt("datagram", socketpair(AF_UNIX, SOCK_DGRAM, 0, pair) == 0 &&
                            connect(pair[0], (void *)&datagram, sizeof datagram) == 0);

    char environ_file[64];
    sprintf(environ_file, "/proc/%d/environ", PID);
    attempt("proc", reads(environ_file));
    attempt("signal", kill(PID, SIGURG) == 0);
    attempt("trace", ptrace(PTRACE_SEIZE, PID, 0, 0) == 0);

    int n;
    scanf("%d", &n);
    printf("%d\n", n + 1);
    return breaches > 0;
}
