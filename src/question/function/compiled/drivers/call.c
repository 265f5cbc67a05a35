/* Starts in the place of a program's `main`, reads one call from a file, and sends the reply.
 *
 * It is built once and linked with every program. It calls no string function, since a student
 * may have been asked to write just that one. */
#include "call.h"

#include <stdio.h>
#include <stdlib.h>

/* A function may write this far into a string or an output. */
enum { MOST_PARAMETERS = 64, SPARE = 1 << 16 };

struct argument {
    struct judge_type type;
    int depth;
    long row, lengths[2];
    void *address;
};

static struct argument arguments[MOST_PARAMETERS];
static long first_lengths[2] = {-1, -1};
static char *rest;
static int has_replied, has_floats, may_work_in_place;

/* Each block stays within reach, so that none is taken for the program's leak. */
static void *keep(const void *block) {
    static const void **volatile kept;
    const void **link = malloc(2 * sizeof *link);
    link[0] = block, link[1] = kept, kept = link;
    return (void *)block;
}

static void *room(size_t size) { return keep(calloc(size ? size : 1, 1)); }

void judge_refuse(const char *why) {
    fprintf(stderr, "%s\n", why);
    exit(1);
}

static void mismatch(void) {
    judge_refuse("The call's arguments do not fit the types of the function's parameters.");
}

char judge_next(void) { return *rest; }

/* Takes a tag, a number and a space. */
static long take_number(void) {
    long number = strtol(rest + 1, &rest, 10);
    rest++;
    return number;
}

long judge_count(void) {
    if (*rest != 'l' && *rest != 'n') mismatch();
    return take_number();
}

const char *judge_text(unsigned long *length) {
    if (*rest != 's') mismatch();
    *length = take_number();
    rest += *length + 1;
    return rest - *length - 1;
}

static void store(struct judge_type type, void *to, long long whole, long double real) {
    if (type.letter == 'f' && type.size == sizeof(float)) *(float *)to = real;
    else if (type.letter == 'f' && type.size == sizeof(double)) *(double *)to = real;
    else if (type.letter == 'f') *(long double *)to = real;
    else if (type.letter == 'b') *(_Bool *)to = whole;
    else if (type.size == 1) *(char *)to = whole;
    else if (type.size == 2) *(short *)to = whole;
    else if (type.size == 4) *(int *)to = whole;
    else *(long long *)to = whole;
}

static long long load(struct judge_type type, const void *from) {
    int is_signed = type.letter == 'i';
    if (type.size == 1) return is_signed ? *(signed char *)from : *(unsigned char *)from;
    if (type.size == 2) return is_signed ? *(short *)from : *(unsigned short *)from;
    if (type.size == 4) return is_signed ? *(int *)from : (long long)*(unsigned *)from;
    return *(long long *)from;
}

static void read_plain(struct judge_type type, void *to) {
    if (type.letter == '?') judge_refuse("A parameter has a type that no literal can stand for.");
    if (*rest == 's') {
        unsigned long length;
        const char *text = judge_text(&length);
        if (length != 1) mismatch();
        store(type, to, *text, *text);
        return;
    }
    if (*rest != 'd' && *rest != 'b') mismatch();
    char *end;
    long long whole = strtoull(rest + 1, &end, 10);
    long double real = type.size > sizeof(double) ? strtold(rest + 1, &rest) : strtod(rest + 1, &rest);
    store(type, to, end == rest++ ? whole : (long long)real, real);
}

static const struct judge_type CHARACTER = {'c', 1, NULL, NULL};

/* Reads a string or a list into `to`, which has room for `most` items, or else into a new block. */
static void *read_items(struct argument *it, int depth, char *to, long most) {
    int axis = it->depth - depth;
    size_t size = depth == 1 ? it->type.size : sizeof(void *);
    unsigned long length;
    if (*rest == 's' && size == 1) {
        const char *text = judge_text(&length);
        if (depth == 1) it->type.letter = 'c';
        if (!to) to = room(length + 1 + (axis ? 0 : SPARE));
        else if ((long)length > most) mismatch();
        for (size_t at = 0; at < length; at++) to[at] = text[at];
    } else if (*rest == 'l') {
        length = judge_count();
        int is_flat = depth == 2 && it->row;
        if (is_flat && it->row < 0) it->row = length ? strtol(rest + 1, NULL, 10) : 1;
        if (is_flat) size = it->row * it->type.size;
        if (!to) to = room(length * size + (size == 1));
        else if ((long)length > most) mismatch();
        for (char *item = to; item < to + length * size; item += size) {
            if (is_flat) read_items(it, 1, item, it->row);
            else if (depth > 1) *(void **)item = read_items(it, depth - 1, NULL, 0);
            else judge_read(it->type, 0, item);
        }
    } else if (*rest == 'n') {
        length = judge_count();
    } else {
        /* The address of one value. */
        judge_read(it->type, depth - 1, to = room(size));
        length = -1;
    }
    if (axis < 2) it->lengths[axis] = length;
    return to;
}

void judge_read(struct judge_type type, int depth, void *to) {
    struct argument it = {.type = type, .depth = depth};
    if (type.letter == 's') judge_read(CHARACTER, depth + 1, to);
    else if (depth) *(void **)to = read_items(&it, depth, NULL, 0);
    else if (type.read) type.read(to);
    else read_plain(type, to);
}

static struct argument *place_for(int place, struct judge_type type, int depth, long row) {
    if (type.letter == 's') return place_for(place, CHARACTER, depth + 1, row);
    void *address = room(depth ? sizeof(void *) : type.size);
    arguments[place] = (struct argument){type, depth, row, {0, 0}, address};
    return &arguments[place];
}

void *judge_argument(int place, struct judge_type type, int depth, long row) {
    struct argument *it = place_for(place, type, depth, row);
    int is_first_list = *rest == 'l' && first_lengths[0] < 0;
    if (it->depth) *(void **)it->address = read_items(it, it->depth, NULL, 0);
    else judge_read(type, 0, it->address);
    for (int axis = 0; axis < 2 && is_first_list; axis++) first_lengths[axis] = it->lengths[axis];
    return it->address;
}

void *judge_output(int place, struct judge_type type) {
    struct argument *it = place_for(place, type, 1, 0);
    it->lengths[0] = type.letter == 'c' ? SPARE : first_lengths[0];
    *(void **)it->address = room((SPARE + (first_lengths[0] > 0 ? first_lengths[0] : 0)) * type.size);
    return it->address;
}

void *judge_length(struct judge_type type, int of_place, int axis) {
    void *address = room(type.size);
    long length = arguments[of_place].lengths[axis];
    store(type, address, length, length);
    return address;
}

void judge_say(const char *text) { fputs(text, stdout); }

void judge_say_text(const char *text, unsigned long length) {
    putchar('"');
    for (const char *end = text + length; text < end; text++) {
        if (*text == '"' || *text == '\\') printf("\\%c", *text);
        else if (*text == '\n') judge_say("\\n");
        else if ((unsigned char)*text < ' ') printf("\\x%02x", *text);
        else putchar(*text);
    }
    putchar('"');
}

/* With the fewest digits that still tell it from its neighbours. */
static void say_real(double real, int is_float) {
    char text[40];
    for (int digits = is_float ? 6 : 15; digits <= 17; digits++) {
        snprintf(text, sizeof text, "%.*g", digits, real);
        if (is_float ? strtof(text, NULL) == (float)real : strtod(text, NULL) == real) break;
    }
    int is_whole = 1;
    for (char *at = text; *at; at++) is_whole &= *at == '-' || (*at >= '0' && *at <= '9');
    has_floats |= is_float;
    printf("%s%s", real != real ? "nan" : text, is_whole ? ".0" : "");
}

static void write_items(const struct argument *it, int depth, const char *from) {
    int axis = it->depth - depth, is_flat = depth == 2 && it->row;
    long length = axis < 2 ? it->lengths[axis] : 0;
    size_t size = is_flat ? it->row * it->type.size : depth > 1 ? sizeof from : it->type.size;
    if (!from) {
        judge_say(length || it->type.letter == 'c' ? "None" : "[]");
    } else if (depth == 1 && it->type.letter == 'c') {
        for (length = 0; from[length] && (!it->row || length < it->row);) length++;
        judge_say_text(from, length);
    } else if (length < 0) {
        judge_write(it->type, depth - 1, from);
    } else {
        judge_say("[");
        for (long at = 0; at < length; at++) {
            const char *item = from + at * size;
            judge_say(at ? ", " : "");
            if (depth == 1) judge_write(it->type, 0, item);
            else write_items(it, depth - 1, is_flat ? item : *(char **)item);
        }
        judge_say("]");
    }
}

void judge_write(struct judge_type type, int depth, const void *from) {
    struct argument it = {type, depth, 0, {first_lengths[0], first_lengths[1]}, NULL};
    if (type.letter == 's') judge_write(CHARACTER, depth + 1, from);
    else if (depth) write_items(&it, depth, keep(*(char **)from));
    else if (type.write) type.write(from);
    else if (type.letter == 'b') judge_say(load(type, from) ? "True" : "False");
    else if (type.letter == 'c') judge_say_text(from, 1);
    else if (type.letter == 'i') printf("%lld", load(type, from));
    else if (type.letter == 'u') printf("%llu", load(type, from));
    else if (type.letter != 'f') judge_refuse("It returns a type that no literal can stand for.");
    else if (type.size == sizeof(float)) say_real(*(float *)from, 1);
    else say_real(type.size == sizeof(double) ? *(double *)from : *(long double *)from, 0);
}

void judge_start(void) {
    judge_say("\x1e");
    fflush(stdout);
}

static void begin_reply(const char *words) {
    has_replied = 1;
    printf("\x1e%s", words);
}

static void end_reply(void) { judge_say(has_floats ? ", as a float\n" : "\n"); }

static void say_left(int place) {
    struct argument *it = &arguments[place];
    judge_say(", and left ");
    if (it->depth) write_items(it, it->depth, *(char **)it->address);
    else judge_write(it->type, 0, it->address);
}

void judge_returned(struct judge_type type, int depth, const void *from, int length_place, int open_place) {
    if (length_place >= 0) {
        struct argument *length = &arguments[length_place];
        first_lengths[0] = load(length->type, *(void **)length->address);
    }
    begin_reply("returned ");
    judge_write(type, depth, from);
    int is_status = !depth && (type.letter == 'i' || type.letter == 'u' || type.letter == 'b');
    if (may_work_in_place && is_status && open_place >= 0) say_left(open_place);
    end_reply();
}

void judge_left(int place) {
    begin_reply("returned None");
    say_left(place);
    end_reply();
}

void judge_raising(void) { begin_reply("raised "); }

void judge_raised(const char *name, const char *message) {
    judge_say("\n");
    fprintf(stderr, "It throws %s%s%s\n", (char *)keep(name), *message ? ": " : "", message);
    exit(1);
}

static int is_key(const char *key) {
    const char *at = rest;
    while (*key && *key == *at) key++, at++;
    return !*key && *at == '\n';
}

int __wrap_main(void) {
    FILE *file = fopen(".judge-call", "rb");
    fseek(file, 0, SEEK_END);
    size_t size = ftell(file);
    rewind(file);
    rest = room(size + 1);
    if (fread(rest, 1, size, file) != size) judge_refuse("The call cannot be read.");
    fclose(file);

    /* The last one has no key, and takes any call. */
    const struct judge_case *chosen = judge_cases;
    while (chosen->key && !is_key(chosen->key)) chosen++;
    while (*rest++ != '\n') continue;
    may_work_in_place = *rest++ == '1';
    chosen->run();
    if (!has_replied) begin_reply("returned None\n");
    return 0;
}
