<?php
// Loads the files named as arguments, makes the call on standard input, and prints its value.

// The namespace keeps these names apart from the program's.
namespace Judge;

final class Call
{
    private const MOST_PRINTED = 4000;

    public static string $code;
    public static string $printed = '';
    public static ?\Throwable $failure = null;

    public static function keep(string $text): string
    {
        self::$printed = substr(self::$printed . $text, -self::MOST_PRINTED);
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

    /** The value gets a line of its own, since a write to STDOUT cannot be caught. */
    public static function finish(mixed $value): void
    {
        fwrite(STDERR, self::$printed);
        fwrite(STDOUT, "\n" . self::literal($value) . "\n");
    }

    public static function fail(\Throwable $error): void
    {
        // A function may be missing because the top level stopped early.
        $error = str_contains($error->getMessage(), 'undefined') ? self::$failure ?? $error : $error;
        $place = "{$error->getFile()}:{$error->getLine()}";
        fwrite(STDERR, 'Fatal error: Uncaught ' . $error::class . ": {$error->getMessage()} in $place\n");
        exit(1);
    }
}

Call::$code = (string) stream_get_contents(STDIN);
ob_start([Call::class, 'keep'], 1);
// The files are loaded here, outside any function, so that their variables are global.
foreach (array_slice($argv, 1) as $judge_path) {
    try {
        require_once $judge_path;
    } catch (\Throwable $judge_error) {
        Call::$failure ??= $judge_error;
    }
}
Call::$printed = '';
try {
    Call::finish(eval('return ' . Call::$code . ';'));
} catch (\Throwable $judge_error) {
    Call::fail($judge_error);
}
