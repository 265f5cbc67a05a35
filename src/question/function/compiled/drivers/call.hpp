// Reads and writes the types of C++ by what they can do, so that it needs none of their headers.

#ifdef __cplusplus
#include <cxxabi.h>

#include <exception>
#include <new>
#include <type_traits>
#include <typeinfo>

namespace judge_driver {

#define JUDGE_HAS(name, ...)                                                                       \
    template <class T, class = void> struct name : std::false_type {};                             \
    template <class T> struct name<T, std::void_t<__VA_ARGS__>> : std::true_type {};
JUDGE_HAS(IsText, typename T::traits_type, decltype(T().data()))
JUDGE_HAS(IsPair, typename T::first_type)
JUDGE_HAS(IsOptional, decltype(T().has_value()))
JUDGE_HAS(IsMap, typename T::mapped_type)
JUDGE_HAS(IsSet, typename T::key_type)
JUDGE_HAS(IsRange, typename T::value_type, decltype(std::declval<T &>().begin()))
JUDGE_HAS(IsSpan, decltype(T::extent))
JUDGE_HAS(CanGrow, decltype(T().insert(T().end(), typename T::value_type())))
#ifdef _GLIBCXX_TUPLE
template <class T> struct IsTuple : std::false_type {};
template <class... T> struct IsTuple<std::tuple<T...>> : std::true_type {};
#endif

template <class T> judge_type type();

template <class T> std::remove_cv_t<T> next() {
    alignas(T) char room[sizeof(T)];
    judge_read(type<T>(), 0, room);
    auto *made = reinterpret_cast<std::remove_cv_t<T> *>(room);
    auto value = static_cast<std::remove_cv_t<T> &&>(*made);
    made->~T();
    return value;
}

template <class T> void say(const T &value) { judge_write(type<T>(), 0, &value); }

template <class T> void read(void *to) {
    if constexpr (IsText<T>::value) {
        unsigned long length;
        const char *text = judge_text(&length);
        new (to) T(text, length);
    } else if constexpr (IsOptional<T>::value) {
        if (judge_next() == 'n') judge_count(), new (to) T();
        else new (to) T(next<typename T::value_type>());
    } else if constexpr (IsPair<T>::value) {
        if (judge_count() != 2) judge_refuse("A pair is given two values.");
        new (to) T{next<typename T::first_type>(), next<typename T::second_type>()};
    } else if constexpr (IsSpan<T>::value) {
        long count = judge_count();
        static typename T::value_type *volatile kept[64];
        static unsigned spans;
        auto *items = kept[spans++ % 64] = new typename T::value_type[count];
        for (long at = 0; at < count; at++) items[at] = next<typename T::value_type>();
        new (to) T(items, count);
    } else if constexpr (CanGrow<T>::value) {
        T *all = new (to) T();
        for (long left = judge_count(); left > 0; left--)
            all->insert(all->end(), next<typename T::value_type>());
    } else if constexpr (IsRange<T>::value && std::is_aggregate_v<T>) {
        long left = judge_count();
        for (auto &item : *new (to) T())
            if (left-- > 0) item = next<typename T::value_type>();
    } else {
        judge_refuse("A parameter has a type that no literal can stand for.");
    }
}

template <class T> void write(const void *from) {
    const T &value = *static_cast<const T *>(from);
    if constexpr (IsText<T>::value) {
        judge_say_text(value.data(), value.size());
    } else if constexpr (IsOptional<T>::value) {
        value ? say(*value) : judge_say("None");
    } else if constexpr (IsPair<T>::value) {
        judge_say("["), say(value.first), judge_say(", "), say(value.second), judge_say("]");
#ifdef _GLIBCXX_TUPLE
    } else if constexpr (IsTuple<T>::value) {
        judge_say("[");
        std::apply([](const auto &...item) { ((say(item), judge_say(", ")), ...); }, value);
        judge_say("]");
#endif
    } else if constexpr (IsRange<T>::value) {
        const char *comma = "";
        judge_say(IsMap<T>::value ? "{" : IsSet<T>::value ? "set([" : "[");
        for (const typename T::value_type &item : value) {
            judge_say(comma), comma = ", ";
            if constexpr (IsMap<T>::value) say(item.first), judge_say(": "), say(item.second);
            else say(item);
        }
        judge_say(IsMap<T>::value ? "}" : IsSet<T>::value ? "])" : "]");
    } else {
        judge_refuse("It returns a type that no literal can stand for.");
    }
}

template <class Written> judge_type type() {
    using T = std::remove_cv_t<Written>;
    char letter = std::is_same_v<T, bool>                                       ? 'b'
                  : std::is_same_v<T, char>                                     ? 'c'
                  : std::is_same_v<T, char *> || std::is_same_v<T, const char *> ? 's'
                  : std::is_floating_point_v<T>                                 ? 'f'
                  : std::is_unsigned_v<T>                                       ? 'u'
                  : std::is_integral_v<T> || std::is_enum_v<T>                  ? 'i'
                                                                                : '?';
    if constexpr (std::is_class_v<T>) return {letter, sizeof(T), read<T>, write<T>};
    else return {letter, sizeof(T), nullptr, nullptr};
}

inline void flush() {
#ifdef _GLIBCXX_IOSTREAM
    std::cout.flush();
#endif
}

// Names the exception that is being handled, and its bases.
inline void report(const char *message) {
    const std::type_info *thrown = abi::__cxa_current_exception_type();
    auto name = [](const std::type_info *of) { return abi::__cxa_demangle(of->name(), 0, 0, 0); };
    const char *own = name(thrown), *comma = "";
    flush(), judge_raising(), judge_say(own), judge_say(" (");
    while (auto *derived = dynamic_cast<const abi::__si_class_type_info *>(thrown)) {
        static const char *volatile bases[16];
        static unsigned count;
        thrown = derived->__base_type;
        judge_say(comma), judge_say(bases[count++ % 16] = name(thrown)), comma = ", ";
    }
    judge_say(")"), judge_raised(own, message);
}

}  // namespace judge_driver

#define JUDGE_TYPE(...) judge_driver::type<__VA_ARGS__>()
#define JUDGE_POINTER(address, ...) *static_cast<std::add_pointer_t<__VA_ARGS__>>(address)
#define JUDGE_AUTO auto
#define JUDGE_TRY try
#define JUDGE_CATCH                                                                                \
    catch (const std::exception &judge_error) { judge_driver::report(judge_error.what()); }        \
    catch (...) { judge_driver::report(""); }
#define JUDGE_FLUSH judge_driver::flush();
#endif
