/* What follows a program in C or C++, so that generated code can call its functions. It includes
 * little, since the program may have taken a library's names for its own. */

#ifdef __cplusplus
extern "C" {
#endif

/* A type that is no pointer. The driver knows the plain ones by a letter, and C++ brings functions
 * for the rest. */
struct judge_type {
    char letter;
    unsigned long size;
    void (*read)(void *);
    void (*write)(const void *);
};

struct judge_case {
    const char *key;
    int (*run)(void);
};
extern const struct judge_case judge_cases[];

/* Each gives the address of the argument. `depth` counts its pointers, and `row` is the width of an
 * array of arrays: 0 where there is none, and -1 where the call decides. */
void *judge_argument(int place, struct judge_type, int depth, long row);
void *judge_output(int place, struct judge_type);
void *judge_length(struct judge_type, int of_place, int axis);

void judge_start(void);
/* A returned array's length is in the argument at `length_place`, or else that of the first list.
 * Beside a mere status, the answer may be in the argument at `open_place`. */
void judge_returned(struct judge_type, int depth, const void *, int length_place, int open_place);
void judge_left(int place);
void judge_refuse(const char *why);

char judge_next(void);
long judge_count(void);
const char *judge_text(unsigned long *length);
void judge_read(struct judge_type, int depth, void *);
void judge_write(struct judge_type, int depth, const void *);
void judge_say(const char *);
void judge_say_text(const char *, unsigned long length);
void judge_raising(void);
void judge_raised(const char *name, const char *message);

#ifdef __cplusplus
}
#else
#define JUDGE_LETTER(value)                                                                        \
    _Generic((value), _Bool: 'b', char: 'c', signed char: 'i', short: 'i', int: 'i', long: 'i',    \
        long long: 'i', unsigned char: 'u', unsigned short: 'u', unsigned: 'u', unsigned long: 'u',\
        unsigned long long: 'u', float: 'f', double: 'f', long double: 'f', char *: 's',           \
        const char *: 's', default: '?')
#define JUDGE_TYPE(...) ((struct judge_type){JUDGE_LETTER(*(__VA_ARGS__ *)0), sizeof(__VA_ARGS__), 0, 0})
#define JUDGE_POINTER(address, ...) *(void **)address
#define JUDGE_AUTO __auto_type
#define JUDGE_TRY
#define JUDGE_CATCH
#define JUDGE_FLUSH
#endif
