/* Functions of other compilers. Each is defined only when NEED_<name> says that the program
   lacks it, so that none clashes with one that the student wrote. */
#ifndef JUDGE_FUNCTIONS_H
#define JUDGE_FUNCTIONS_H
#include <ctype.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static inline char *judge_gets(char *line) {
    int c, length = 0;
    while ((c = getchar()) != EOF && c != '\n') line[length++] = (char)c;
    if (c == EOF && length == 0) return NULL;
    line[length] = 0;
    return line;
}

static inline char *judge_strrev(char *text) {
    size_t i, length = strlen(text);
    for (i = 0; i < length / 2; i++) {
        char c = text[i];
        text[i] = text[length - 1 - i];
        text[length - 1 - i] = c;
    }
    return text;
}

static inline char *judge_itoa(int value, char *text, int base) {
    int negative = base == 10 && value < 0, length = 0;
    unsigned rest = negative ? -(unsigned)value : (unsigned)value;
    do text[length++] = "0123456789abcdefghijklmnopqrstuvwxyz"[rest % base];
    while (rest /= base);
    if (negative) text[length++] = '-';
    text[length] = 0;
    return judge_strrev(text);
}

static inline char *judge_recase(char *text, int (*recase)(int)) {
    char *c;
    for (c = text; *c; c++) *c = (char)recase((unsigned char)*c);
    return text;
}

/* scanf_s takes a buffer's size after each %s, %c and %[; scanf must not see those. */
static inline int judge_scan(FILE *file, const char *text, const char *format, ...) {
    void *p[16] = {0};
    int count = 0;
    const char *c = format;
    va_list rest;
    va_start(rest, format);
    while (count < 16 && (c = strchr(c, '%'))) {
        int assigns = c[1] != '%' && c[1] != '*';
        c += 1 + strspn(c + 1, "*0123456789hlLI");
        if (!*c) break;
        if (assigns) p[count++] = va_arg(rest, void *);
        if (assigns && strchr("sc[", *c)) (void)va_arg(rest, size_t);
        c++;
    }
    va_end(rest);
#define JUDGE_POINTERS p[0], p[1], p[2], p[3], p[4], p[5], p[6], p[7], p[8], p[9], p[10], p[11], p[12], p[13], p[14], p[15]
    return file ? fscanf(file, format, JUDGE_POINTERS) : sscanf(text, format, JUDGE_POINTERS);
}

#ifdef NEED_gets
#define gets judge_gets
#endif
#ifdef NEED_gets_s
#define gets_s(line, ...) judge_gets(line)
#endif
#if defined NEED_itoa || defined NEED__itoa
#define itoa judge_itoa
#define _itoa judge_itoa
#endif
#ifdef NEED__itoa_s
#define _itoa_s(value, text, ...) (judge_itoa(value, text, (__VA_ARGS__)), 0)
#endif
#if defined NEED_strrev || defined NEED__strrev
#define strrev judge_strrev
#define _strrev judge_strrev
#endif
#if defined NEED_strupr || defined NEED__strupr || defined NEED_strlwr || defined NEED__strlwr
#define strupr(text) judge_recase(text, toupper)
#define strlwr(text) judge_recase(text, tolower)
#define _strupr strupr
#define _strlwr strlwr
#endif
#if defined NEED_getch || defined NEED__getch || defined NEED_getche || defined NEED__getche
#define getch getchar
#define getche getchar
#define _getch getchar
#define _getche getchar
#endif
#ifdef NEED_clrscr
#define clrscr() ((void)0)
#endif

/* From macOS and the BSDs. */
#ifdef NEED_strlcpy
#define strlcpy(to, from, size) ((size_t)snprintf(to, size, "%s", from))
#endif
#ifdef NEED_strlcat
static inline size_t strlcat(char *to, const char *from, size_t size) {
    size_t length = strnlen(to, size);
    return length + (size_t)snprintf(to + length, size - length, "%s", from);
}
#endif
#ifdef NEED_strnstr
static inline char *strnstr(const char *text, const char *part, size_t size) {
    size_t at, length = strlen(part), end = strnlen(text, size);
    for (at = 0; at + length <= end; at++)
        if (!strncmp(text + at, part, length)) return (char *)text + at;
    return NULL;
}
#endif
#ifdef NEED_reallocf
#define reallocf realloc
#endif
#ifdef NEED_fpurge
/* At a terminal, what is thrown away is the rest of a line that was partly read. */
static inline int fpurge(FILE *file) {
    int c = file->_IO_read_ptr > file->_IO_read_base ? file->_IO_read_ptr[-1] : '\n';
    while (c != '\n' && c != EOF) c = getc(file);
    return 0;
}
#endif

/* Names that no student would give to a function of their own. */
#define stricmp strcasecmp
#define _stricmp strcasecmp
#define strcmpi strcasecmp
#define scanf_s(...) judge_scan(stdin, NULL, __VA_ARGS__)
#define fscanf_s(file, ...) judge_scan(file, NULL, __VA_ARGS__)
#define sscanf_s(text, ...) judge_scan(NULL, text, __VA_ARGS__)
#define printf_s printf
#define fprintf_s fprintf
#define strtok_s strtok_r
#define _countof(array) (sizeof(array) / sizeof(*(array)))
#define __int64 long long
#define _int64 long long
#define __int32 int
typedef int errno_t;
typedef char _TCHAR;

static inline int fopen_s(FILE **file, const char *name, const char *mode) {
    return !(*file = fopen(name, mode));
}
static inline int freopen_s(FILE **file, const char *name, const char *mode, FILE *old) {
    return !(*file = freopen(name, mode, old));
}
static inline int strcpy_s(char *to, size_t size, const char *from) { return !strcpy(to, from); }
static inline int strcat_s(char *to, size_t size, const char *from) { return !strcat(to, from); }
#if __cplusplus >= 201103L
static inline int strcpy_s(char *to, const char *from) { return !strcpy(to, from); }
static inline int strcat_s(char *to, const char *from) { return !strcat(to, from); }
template <class... Values> int sprintf_s(char *to, const char *format, Values... values) {
    return sprintf(to, format, values...);
}
template <class... Values> int sprintf_s(char *to, size_t size, const char *format, Values... values) {
    return snprintf(to, size, format, values...);
}
#else
#define sprintf_s snprintf
#endif
#endif
