/* Loaded into a program that has the address sanitizer, this reports its first leak as it ends.
 *
 * The sanitizer's own search needs ptrace, which the sandbox refuses. As there, a block has leaked
 * when no chain of pointers leads to it from a global variable or from a call still under way. */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <link.h>
#include <pthread.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/auxv.h>
#include <sys/mman.h>
#include <unistd.h>

#define WEAK __attribute__((weak))
WEAK int __sanitizer_install_malloc_and_free_hooks(void (*)(const volatile void *, size_t),
                                                   void (*)(const volatile void *));
WEAK size_t __asan_get_alloc_stack(void *, void **, size_t, int *);
WEAK void __sanitizer_symbolize_pc(void *, const char *, char *, size_t);
extern void *__libc_stack_end;

enum { MOST_BLOCKS = 1 << 24, DEEPEST = 16 };

struct block {
    uintptr_t start;
    size_t size, number;
    int is_freed, is_reached;
};

/* Every allocation and release, in order; compacted to the live blocks now and then. */
static struct block *blocks;
static size_t count, room = 1 << 16, serial, *waiting, waiting_count;
static char is_locked;
static __thread __attribute__((tls_model("initial-exec"))) int is_inside;
static void *stack_at_exit;
static pid_t first_process;

static void *reserve(size_t size) {
    int flags = MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE;
    return mmap(NULL, size, PROT_READ | PROT_WRITE, flags, -1, 0);
}

static int by_address(const void *first, const void *second) {
    const struct block *a = first, *b = second;
    if (a->start != b->start) return a->start < b->start ? -1 : 1;
    return (a->number > b->number) - (a->number < b->number);
}

/* Leaves the live blocks, by address: those whose last event is an allocation. */
static void compact(void) {
    qsort(blocks, count, sizeof *blocks, by_address);
    size_t kept = 0;
    for (size_t at = 0; at < count; at++) {
        int is_last = at + 1 == count || blocks[at + 1].start != blocks[at].start;
        if (is_last && !blocks[at].is_freed) blocks[kept++] = blocks[at];
    }
    count = kept;
}

static void enter(void) {
    is_inside = 1;
    while (__atomic_test_and_set(&is_locked, __ATOMIC_ACQUIRE)) sched_yield();
}

static void note(const volatile void *start, size_t size, int is_freed) {
    if (is_inside || !blocks) return;
    enter();
    if (count == room) {
        compact();
        if (count * 2 > room) room *= 2;
    }
    if (room > MOST_BLOCKS) blocks = NULL;
    if (blocks) blocks[count++] = (struct block){(uintptr_t)start, size, serial++, is_freed, 0};
    __atomic_clear(&is_locked, __ATOMIC_RELEASE);
    is_inside = 0;
}

static void allocated(const volatile void *start, size_t size) { note(start, size, 0); }
static void released(const volatile void *start) { note(start, 0, 1); }
static void forked(void) { blocks = NULL; }

static void reach(uintptr_t address) {
    size_t low = 0, high = count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (blocks[middle].start <= address) low = middle + 1;
        else high = middle;
    }
    struct block *block = &blocks[low ? low - 1 : 0];
    if (low && address <= block->start + block->size && !block->is_reached) {
        block->is_reached = 1;
        waiting[waiting_count++] = low - 1;
    }
}

static void scan(uintptr_t start, size_t size) {
    const uintptr_t word = sizeof word;
    for (uintptr_t at = (start + word - 1) & -word; at + word <= start + size; at += word)
        reach(*(uintptr_t *)at);
}

static int scan_globals(struct dl_phdr_info *object, size_t size, void *sanitizer) {
    (void)size;
    for (int at = 0; at < object->dlpi_phnum && (void *)object->dlpi_addr != sanitizer; at++) {
        const ElfW(Phdr) *part = &object->dlpi_phdr[at];
        if (part->p_type == PT_LOAD && part->p_flags & PF_W)
            scan(object->dlpi_addr + part->p_vaddr, part->p_memsz);
        if (part->p_type == PT_TLS && object->dlpi_tls_data)
            scan((uintptr_t)object->dlpi_tls_data, part->p_memsz);
    }
    return 0;
}

static void *object_of(void *code) {
    Dl_info info;
    return dladdr(code, &info) ? info.dli_fbase : NULL;
}

/* Prints it as the sanitizer would, unless it is the loader's, which keeps blocks for threads. */
static int report(struct block *block) {
    void *calls[DEEPEST];
    int thread;
    size_t depth = __asan_get_alloc_stack((void *)block->start, calls, DEEPEST, &thread);
    if (depth < 2 || object_of(calls[1]) == (void *)getauxval(AT_BASE)) return 0;
    dprintf(2, "\nERROR: LeakSanitizer: leak of %zu bytes allocated from:\n", block->size);
    for (size_t at = 0; at < depth; at++) {
        char place[1024];
        __sanitizer_symbolize_pc(calls[at], "%f %s:%l", place, sizeof place);
        dprintf(2, "    #%zu %p in %s\n", at, calls[at], place);
    }
    return 1;
}

static void find_leak(void) {
    if (!blocks || getpid() != first_process) return;
    enter();
    compact();
    waiting = reserve((count + 1) * sizeof *waiting);
    void *sanitizer = object_of(__asan_get_alloc_stack);
    /* Where the sanitizer is part of the program, its globals are the program's too. */
    dl_iterate_phdr(scan_globals, sanitizer == object_of((void *)getauxval(AT_ENTRY)) ? &count : sanitizer);
    if (stack_at_exit && gettid() == first_process)
        scan((uintptr_t)stack_at_exit, (char *)__libc_stack_end - (char *)stack_at_exit);
    else if (stack_at_exit) return;
    while (waiting_count) {
        struct block *block = &blocks[waiting[--waiting_count]];
        scan(block->start, block->size);
    }
    for (size_t at = 0; at < count; at++)
        if (!blocks[at].is_reached && report(&blocks[at])) return;
}

/* A return from `main` does not come through here, and leaves no call under way. */
void exit(int status) {
    __builtin_unwind_init();
    volatile char here = 0;
    stack_at_exit = (void *)&here;
    ((void (*)(int))dlsym(RTLD_NEXT, "exit"))(status);
    _exit(status + here);
}

__attribute__((constructor)) static void start(void) {
    if (!__asan_get_alloc_stack) return;
    first_process = getpid();
    blocks = reserve(MOST_BLOCKS * sizeof *blocks);
    pthread_atfork(NULL, NULL, forked);
    __sanitizer_install_malloc_and_free_hooks(allocated, released);
    dprintf(2, "Memory is being watched.\n");
}

__attribute__((destructor)) static void end(void) { find_leak(); }
