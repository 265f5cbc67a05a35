import java.io.File;
import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.lang.reflect.WildcardType;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/** Reads one call from a file, finds a method that it fits, and sends the reply. */
public final class JudgeCall {
    private static final char MARK = 0x1e;
    private static final IllegalArgumentException MISMATCH = new IllegalArgumentException();

    private static byte[] call;
    private static int at;
    private static boolean hasFloats;
    private static boolean mayWorkInPlace;

    private JudgeCall() {}

    public static void main(String[] unused) throws Exception {
        call = Files.readAllBytes(new File(".judge-call").toPath());
        String name = word('\n').split("/")[0];
        mayWorkInPlace = call[at++] == '1';
        List<Object> literals = new ArrayList<>();
        while (at < call.length) literals.add(literal());

        List<Method> methods = new ArrayList<>();
        find(new File("."), "", name, methods);
        Method best = null;
        int least = Integer.MAX_VALUE;
        for (Method method : methods) {
            Object[] arguments = fit(literals, method);
            int cost = arguments == null ? least : cost(method, literals, arguments);
            boolean isFirst = cost == least && arguments != null && method.toString().compareTo(best.toString()) < 0;
            if (cost < least || isFirst) {
                best = method;
                least = cost;
            }
        }
        if (best != null) reply(best, fit(literals, best));
        System.err.println(methods.isEmpty()
                ? "The function `" + name + "` is not defined."
                : "The call's arguments do not fit the parameters of `" + name + "`.");
        System.exit(1);
    }

    private static void find(File folder, String prefix, String name, List<Method> found) throws Exception {
        File[] files = folder.listFiles();
        Arrays.sort(files);
        for (File file : files) {
            String own = file.getName();
            if (file.isDirectory()) find(file, prefix + own + ".", name, found);
            if (!own.endsWith(".class") || own.equals("JudgeCall.class")) continue;
            String whole = prefix + own.substring(0, own.length() - ".class".length());
            for (Method method : Class.forName(whole, false, JudgeCall.class.getClassLoader()).getDeclaredMethods()) {
                boolean isCallable = !method.isSynthetic() && !Modifier.isAbstract(method.getModifiers());
                if (isCallable && method.getName().equals(name)) found.add(method);
            }
        }
    }

    private static String word(char end) {
        int start = at;
        while (call[at] != end) at++;
        return new String(call, start, at++ - start, StandardCharsets.UTF_8);
    }

    /** A number is kept as its text, in a builder, until its parameter says what type it has. */
    private static Object literal() {
        byte tag = call[at++];
        String number = word(' ');
        if (tag == 'n') return null;
        if (tag == 'b') return number.equals("1");
        if (tag == 'd') return new StringBuilder(number);
        int length = Integer.parseInt(number);
        if (tag == 's') {
            at += length + 1;
            return new String(call, at - length - 1, length, StandardCharsets.UTF_8);
        }
        List<Object> items = new ArrayList<>();
        while (items.size() < length) items.add(literal());
        return items;
    }

    /** Helpers and drafts share the answer's name. It is the one that a caller outside would meet. */
    private static int cost(Method method, List<Object> literals, Object[] arguments) {
        Class<?> owner = method.getDeclaringClass();
        int cost = arguments.length != literals.size() || method.isVarArgs() ? 8000 : 0;
        cost += owner.getEnclosingClass() != null ? 4000 : Modifier.isPublic(owner.getModifiers()) ? 0 : 2000;
        cost += Modifier.isPrivate(method.getModifiers()) ? 1000 : Modifier.isPublic(method.getModifiers()) ? 0 : 1;
        for (int place = 0; place < Math.min(literals.size(), arguments.length); place++) {
            Object literal = literals.get(place);
            boolean isChanged = literal != null && arguments[place] != null && !(literal instanceof List)
                    && arguments[place].getClass() != convert(literal, Object.class).getClass();
            cost += method.getParameterTypes()[place] == Object.class ? 4 : isChanged ? 2 : 0;
        }
        return cost;
    }

    private static Object[] fit(List<Object> literals, Method method) {
        Type[] types = method.getGenericParameterTypes();
        List<Object> given = new ArrayList<>(literals);
        for (int place = 1; place <= given.size() && given.size() < types.length; place++) {
            if (given.get(place - 1) instanceof List && types[place] == int.class) {
                given.add(place, new StringBuilder("" + ((List<?>) given.get(place - 1)).size()));
            }
        }
        Object[] arguments = converted(given, types);
        if (arguments != null || !method.isVarArgs() || given.size() < types.length - 1) return arguments;
        List<Object> last = given.subList(types.length - 1, given.size());
        List<Object> items = new ArrayList<>(last);
        last.clear();
        given.add(items);
        return converted(given, types);
    }

    private static Object[] converted(List<Object> given, Type[] types) {
        if (given.size() != types.length) return null;
        Object[] arguments = new Object[types.length];
        try {
            for (int place = 0; place < types.length; place++) arguments[place] = convert(given.get(place), types[place]);
        } catch (IllegalArgumentException | ClassCastException unfit) {
            return null;
        }
        return arguments;
    }

    private static Object convert(Object literal, Type type) {
        if (type instanceof WildcardType) return convert(literal, ((WildcardType) type).getUpperBounds()[0]);
        Type[] inner = {Object.class, Object.class};
        if (type instanceof ParameterizedType) {
            inner = ((ParameterizedType) type).getActualTypeArguments();
            type = ((ParameterizedType) type).getRawType();
        }
        Class<?> wanted = type instanceof Class ? (Class<?>) type
                : type.getTypeName().endsWith("[]") ? Object[].class : Object.class;
        Object value = literal;
        if (literal instanceof StringBuilder) value = number(literal.toString(), wanted);
        if (literal instanceof List) value = collection((List<?>) literal, wanted, inner);
        if (literal instanceof String) {
            String text = (String) literal;
            if (wanted == char[].class) value = text.toCharArray();
            if (text.length() == 1 && (wanted == char.class || wanted == Character.class)) value = text.charAt(0);
        }
        if (!wanted.isPrimitive()) return wanted.cast(value);
        // An array takes only what suits its items.
        Array.set(Array.newInstance(wanted, 1), 0, value == null ? "" : value);
        return value;
    }

    private static Object number(String text, Class<?> wanted) {
        String real = text.toLowerCase().replaceAll("inf\\w*", "Infinity").replace("nan", "NaN");
        if (wanted == double.class || wanted == Double.class) return Double.valueOf(real);
        if (wanted == float.class || wanted == Float.class) return Float.valueOf(real);
        if (wanted == long.class || wanted == Long.class) return Long.valueOf(text);
        if (wanted == short.class || wanted == Short.class) return Short.valueOf(text);
        if (wanted == byte.class || wanted == Byte.class) return Byte.valueOf(text);
        if (wanted == BigInteger.class) return new BigInteger(text);
        if (wanted == BigDecimal.class) return new BigDecimal(text);
        if (!text.matches("-?[0-9]+")) return Double.valueOf(real);
        BigInteger whole = new BigInteger(text);
        if (whole.bitLength() < Integer.SIZE) return whole.intValue();
        return whole.bitLength() < Long.SIZE ? (Object) whole.longValue() : whole;
    }

    private static Object collection(List<?> items, Class<?> wanted, Type[] inner) {
        if (wanted.isArray()) {
            Object array = Array.newInstance(wanted.getComponentType(), items.size());
            for (int place = 0; place < items.size(); place++) {
                Array.set(array, place, convert(items.get(place), wanted.getComponentType()));
            }
            return array;
        }
        if (Map.class.isAssignableFrom(wanted)) {
            Map<Object, Object> map = wanted.isAssignableFrom(LinkedHashMap.class) ? new LinkedHashMap<>() : new TreeMap<>();
            for (Object item : items) {
                List<?> pair = (List<?>) item;
                if (pair.size() != 2) throw MISMATCH;
                map.put(convert(pair.get(0), inner[0]), convert(pair.get(1), inner[1]));
            }
            return map;
        }
        Collection<Object> all = wanted.isAssignableFrom(ArrayList.class) ? new ArrayList<>()
                : wanted.isAssignableFrom(LinkedList.class) ? new LinkedList<>()
                : wanted.isAssignableFrom(LinkedHashSet.class) ? new LinkedHashSet<>() : new TreeSet<>();
        for (Object item : items) all.add(convert(item, inner[0]));
        return all;
    }

    private static void reply(Method method, Object[] arguments) throws Exception {
        java.io.PrintStream out = System.out;
        StringBuilder line = new StringBuilder();
        int status = 0;
        out.print(MARK);
        out.flush();
        try {
            Object receiver = null;
            if (!Modifier.isStatic(method.getModifiers())) {
                Constructor<?> constructor = method.getDeclaringClass().getDeclaredConstructor();
                constructor.setAccessible(true);
                receiver = constructor.newInstance();
            }
            method.setAccessible(true);
            write(method.invoke(receiver, arguments), line.append("returned "));
            String returns = method.getReturnType().getName();
            boolean isStatus = mayWorkInPlace && Arrays.asList("int", "long", "boolean").contains(returns);
            for (Object argument : isStatus || returns.equals("void") ? arguments : new Object[0]) {
                if (argument instanceof Collection || argument != null && argument.getClass().isArray()) {
                    write(argument, line.append(", and left "));
                    break;
                }
            }
            if (hasFloats) line.append(", as a float");
        } catch (InvocationTargetException wrapped) {
            Throwable error = wrapped.getCause();
            List<String> bases = new ArrayList<>();
            for (Class<?> base = error.getClass(); base != Object.class; base = base.getSuperclass()) {
                bases.add(base.getSimpleName());
            }
            line.append("raised " + bases.remove(0) + " (" + String.join(", ", bases) + ")");
            error.setStackTrace(Arrays.stream(error.getStackTrace())
                    .filter(frame -> !frame.getClassName().matches("JudgeCall|.*\\.reflect\\..*"))
                    .toArray(StackTraceElement[]::new));
            System.err.print("Exception in thread \"main\" ");
            error.printStackTrace();
            status = 1;
        }
        out.println(line.insert(0, MARK));
        out.flush();
        Runtime.getRuntime().halt(status);
    }

    private static void write(Object value, StringBuilder to) {
        hasFloats |= value instanceof Float;
        if (value == null) {
            to.append("None");
        } else if (value instanceof Optional) {
            write(((Optional<?>) value).orElse(null), to);
        } else if (value instanceof CharSequence || value instanceof Character) {
            to.append('"');
            for (char letter : value.toString().toCharArray()) {
                if (letter == '"' || letter == '\\') to.append('\\');
                to.append(letter < ' ' || letter > '~' ? String.format("\\u%04x", (int) letter) : letter);
            }
            to.append('"');
        } else if (value instanceof Map) {
            String comma = "";
            to.append('{');
            for (Map.Entry<?, ?> entry : ((Map<?, ?>) value).entrySet()) {
                write(entry.getKey(), to.append(comma));
                write(entry.getValue(), to.append(": "));
                comma = ", ";
            }
            to.append('}');
        } else if (value instanceof Collection || value.getClass().isArray()) {
            Object array = value instanceof Collection ? ((Collection<?>) value).toArray() : value;
            to.append(value instanceof Set ? "set([" : "[");
            for (int place = 0; place < Array.getLength(array); place++) {
                write(Array.get(array, place), to.append(place > 0 ? ", " : ""));
            }
            to.append(value instanceof Set ? "])" : "]");
        } else {
            to.append(value.toString().replace('\n', ' '));
        }
    }
}
