<?php
// Loads a program, makes one call and tells how it ended. `../driver.rs` describes the formats.

// The namespace keeps these names apart from the program's.
namespace Judge;

final class Call
{
    private const MOST_PRINTED = 1 << 18;
    public const LOADED = 42;

    public static string $task;
    public static string $code;
    /** @var list<string> */
    public static array $paths;
    /** @var list<mixed> */
    public static array $before = [];
    public static string $printed = '';
    public static ?\Throwable $failure = null;

    public static function keep(string $text): string
    {
        self::$printed .= $text;
        if (strlen(self::$printed) > 2 * self::MOST_PRINTED) {
            self::$printed = substr(self::$printed, -self::MOST_PRINTED);
        }
        return '';
    }

    public static function literal(mixed $value): string
    {
        if (is_string($value)) {
            $flags = JSON_UNESCAPED_UNICODE | JSON_UNESCAPED_SLASHES | JSON_INVALID_UTF8_SUBSTITUTE;
            return (string) json_encode($value, $flags);
        }
        if (is_object($value)) {
            $value = $value instanceof \Traversable ? iterator_to_array($value) : (array) $value;
        }
        if (!is_array($value)) {
            return var_export($value, true);
        }
        $is_list = $value === array_values($value);
        $items = [];
        foreach ($value as $key => $item) {
            $items[] = ($is_list ? '' : self::literal($key) . ' => ') . self::literal($item);
        }
        return '[' . implode(', ', $items) . ']';
    }

    /** Tells of the first argument that was changed, unless the value is more than a status. */
    public static function answer(mixed $value): string
    {
        $is_status = $value === null || is_int($value) || is_bool($value);
        $written = $value === null ? 'None' : self::literal($value);
        foreach ($GLOBALS['judge_arguments'] ?? [] as $at => $argument) {
            if ($argument !== self::$before[$at] && ($is_status || $value === $argument)) {
                $start = $is_status ? "$written, and changed its argument to " : 'its argument, changed to ';
                return $start . self::literal($argument);
            }
        }
        return $value === null ? self::literal($value) : $written;
    }

    public static function readOrder(): void
    {
        [self::$task, $paths, self::$code] = explode("\n", (string) file_get_contents('judge-call.txt'), 3);
        self::$paths = explode("\t", $paths);
    }

    /** The call is made in the program's own namespace, where the global names are known too. */
    public static function source(): string
    {
        $file = (string) file_get_contents(self::$paths[count(self::$paths) - 1]);
        $found = preg_match('/^(?:<\?php)?\s*(?:declare.*?;\s*)?(namespace\s+[\w\\\\]+)\s*[;{]/m', $file, $parts);
        $code = (self::$task === 'code' ? '' : 'return ') . self::$code;
        if (self::$task === 'call') {
            // Only a variable can be passed by reference.
            [$name, $listed] = explode('(', substr(self::$code, 0, -1), 2);
            $held = '$judge_arguments';
            $code = "$held = \Judge\Call::\$before = [$listed]; return $name(...$held)";
        }
        return ($found ? "$parts[1]; " : '') . "$code\n;";
    }

    public static function finish(string $ending, int $status): never
    {
        fwrite(STDOUT, self::$printed . "\x1e$ending\n");
        exit($status);
    }

    public static function fail(\Throwable $error): never
    {
        $isMissing = $error::class === \Error::class && preg_match('/ndefined|not found/', $error->getMessage());
        // A function may be missing because the top level stopped early.
        $shown = $isMissing ? self::$failure ?? $error : $error;
        $place = "{$shown->getFile()}:{$shown->getLine()}";
        fwrite(STDERR, 'Fatal error: Uncaught ' . $shown::class . ": {$shown->getMessage()} in $place\n");
        $kinds = preg_replace('/.*\\\\/', '', [$error::class, ...array_values(class_parents($error))]);
        self::finish(match (true) {
            $shown !== $error => 'unloaded',
            $isMissing, $error instanceof \ArgumentCountError, $error instanceof \ParseError => '',
            default => "raised $kinds[0] (" . implode(', ', array_slice($kinds, 1)) . ')',
        }, 1);
    }
}

Call::readOrder();
$argv[0] = $_SERVER['argv'][0] = Call::$paths[count(Call::$paths) - 1];
ob_start([Call::class, 'keep'], 1);
// The files are loaded here, outside any function, so that their variables are global.
foreach (Call::$paths as $judge_path) {
    try {
        require_once $judge_path;
    } catch (\Throwable $judge_error) {
        Call::$failure ??= $judge_error;
    }
}
if (Call::$task === 'load' || Call::$task === 'import') {
    exit(Call::$failure ? 1 : Call::LOADED);
}
Call::$printed = '';
fwrite(STDOUT, "\x1e");
try {
    Call::finish('returned ' . Call::answer(eval(Call::source())), 0);
} catch (\Throwable $judge_error) {
    Call::fail($judge_error);
}
