//! Values as text. One reader takes the literals of Python, JavaScript, PHP and JSON alike.

use std::sync::LazyLock;

use regex::{Regex, regex};

use super::value::{Dialect, Number, Value};

/// Deeper values are compared as text, so that no output can exhaust the stack.
const DEEPEST: usize = 100;

/// Python's compiler needs a kilobyte for each item of a list, so longer arguments go as JSON.
const LONGEST_COMPILED: usize = 20_000;

/// Text that is no literal is a [`Value::Other`].
pub fn read(text: &str) -> Value {
    let mut reader = Reader { rest: text, depth: 0 };
    let value = reader.value().filter(|_| reader.rest.trim().is_empty());
    value.unwrap_or_else(|| Value::Other(text.trim().to_owned()))
}

/// The function and the arguments of a call that has only literals for them.
pub fn call(text: &str) -> Option<(&str, Vec<Value>)> {
    let mut reader = Reader { rest: text, depth: 0 };
    let name = reader.word()?;
    reader.take("(").then_some(())?;
    let arguments = reader.items(")", Reader::value)?;
    ["", ";"].contains(&reader.rest.trim()).then_some((name, arguments))
}

/// The names that a call's text calls, methods and the insides of strings apart.
pub fn called_in(call: &str) -> impl Iterator<Item = &str> {
    static CALLED: LazyLock<Regex> = LazyLock::new(|| {
        let strings = r#""(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'"#;
        Regex::new(&format!(r"{strings}|(?:\.|->)\w+|(\w+)\s*\(")).expect("valid")
    });
    CALLED.captures_iter(call).filter_map(|found| Some(found.get(1)?.as_str()))
}

/// Such a call as `dialect` writes it.
pub fn translate(text: &str, dialect: Dialect) -> Option<String> {
    let (name, arguments) = call(text)?;
    let is_long = dialect == Dialect::Python && text.len() > LONGEST_COMPILED;
    let argument = |value: &Value| match is_long.then(|| json(value)).flatten() {
        Some(json) => {
            Some(format!("__import__('json').loads({})", serde_json::to_string(&json).ok()?))
        }
        None => write(value, dialect),
    };
    let arguments = arguments.iter().map(argument).collect::<Option<Vec<_>>>()?.join(", ");
    Some(format!("{name}({arguments})"))
}

struct Reader<'t> {
    rest: &'t str,
    depth: usize,
}

/// An item between brackets, which may have a key.
struct Entry {
    key: Option<Value>,
    value: Value,
}

impl<'t> Reader<'t> {
    fn take(&mut self, mark: &str) -> bool {
        self.rest.trim_start().strip_prefix(mark).map(|rest| self.rest = rest).is_some()
    }

    fn matching(&mut self, pattern: &Regex) -> Option<&'t str> {
        let rest = self.rest.trim_start();
        let (found, rest) = rest.split_at(pattern.find(rest)?.end());
        self.rest = rest;
        Some(found)
    }

    fn word(&mut self) -> Option<&'t str> {
        self.matching(regex!(r"^(?:new )?[A-Za-z_$][A-Za-z0-9_$.]*"))
    }

    fn value(&mut self) -> Option<Value> {
        static NUMBER: LazyLock<Regex> = LazyLock::new(|| {
            let digits = r"(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:e[-+]?[0-9]+)?";
            Regex::new(&format!(r"(?i-u)^-?(?:{digits}|(?:infinity|inf|nan)\b)")).expect("valid")
        });
        static ENDLESS: LazyLock<Regex> = LazyLock::new(|| {
            let called = r#"float\(['"][-+]?(?:inf|infinity|nan)['"]\)"#;
            let named = r"(?:math|np|numpy|number|double)\.(?:inf|nan|\w+_infinity)\b";
            Regex::new(&format!("(?i-u)^-?(?:{called}|{named})")).expect("valid")
        });
        // The bytes of Python, and an object that has no literal.
        let opaque_pattern = regex!(r#"^(?:b'(?:\\.|[^'\\])*'|b"(?:\\.|[^"\\])*"|<[^<>]*>)"#);
        if let Some(number) = self.matching(&NUMBER) {
            Some(Value::Number(Number(number.to_owned())))
        } else if let Some(name) = self.matching(&ENDLESS).map(str::to_lowercase) {
            let signs = name.matches('-').count() + name.matches("negative").count();
            let sign = if signs == 1 { "-" } else { "" };
            let number = if name.contains("nan") { "nan".into() } else { format!("{sign}inf") };
            Some(Value::Number(Number(number)))
        } else if let Some(opaque) = self.matching(opaque_pattern) {
            let is_plain = opaque.starts_with('b') && !opaque.contains(['\'', '\\']);
            Some(Value::Other(if is_plain { opaque.replace('"', "'") } else { opaque.into() }))
        } else if let Some(quote) = ["'", "\""].into_iter().find(|quote| self.take(quote)) {
            self.text(quote).map(Value::Text)
        } else if self.take("[") {
            collect(self.items("]", Self::entry)?, Value::List)
        } else if self.take("{") {
            let entries = self.items("}", Self::entry)?;
            if entries.is_empty() { Some(Value::Map(vec![])) } else { collect(entries, Value::Set) }
        } else if self.take("(") {
            let inside = self.rest;
            let mut items = self.items(")", Self::value)?;
            let has_comma = inside[..inside.len() - self.rest.len() - 1].trim_end().ends_with(',');
            if items.len() == 1 && !has_comma { items.pop() } else { Some(Value::Tuple(items)) }
        } else {
            self.named()
        }
    }

    /// A constant, or something that is written like a call.
    fn named(&mut self) -> Option<Value> {
        let start = self.rest.trim_start();
        let word = self.word()?;
        if !self.take("(") {
            return Some(match &*word.to_ascii_lowercase() {
                "none" | "null" => Value::Null,
                "true" => Value::Bool(true),
                "false" => Value::Bool(false),
                _ => Value::Other(word.to_owned()),
            });
        }
        let mut entries = self.items(")", Self::entry)?;
        match (word, entries.len()) {
            ("array", _) => collect(entries, Value::List),
            ("set" | "frozenset" | "new Set", 0) => Some(Value::Set(vec![])),
            ("set" | "frozenset" | "new Set", 1) => match entries.pop()?.value {
                Value::List(items) | Value::Set(items) => Some(Value::Set(items)),
                _ => None,
            },
            _ => Some(Value::Other(start[..start.len() - self.rest.len()].to_owned())),
        }
    }

    fn entry(&mut self) -> Option<Entry> {
        let first = self.value()?;
        if !["=>", ":", "="].iter().any(|mark| self.take(mark)) {
            return Some(Entry { key: None, value: first });
        }
        // JavaScript leaves the quotes off a key.
        let key = match first {
            Value::Other(name) if !name.contains(['\'', '"', '<', '(']) => Value::Text(name),
            key => key,
        };
        Some(Entry { key: Some(key), value: self.value()? })
    }

    fn items<T>(&mut self, closing: &str, item: fn(&mut Self) -> Option<T>) -> Option<Vec<T>> {
        self.depth += 1;
        let mut items = Vec::new();
        while !self.take(closing) {
            (self.depth <= DEEPEST).then_some(())?;
            items.push(item(self)?);
            (self.take(",") || self.rest.trim_start().starts_with(closing)).then_some(())?;
        }
        self.depth -= 1;
        Some(items)
    }

    fn text(&mut self, quote: &str) -> Option<String> {
        let mut text = String::new();
        loop {
            let (plain, rest) = self.rest.split_at(self.rest.find(['\\', '\'', '"'])?);
            let (mark, rest) = rest.split_at(1);
            text.push_str(plain);
            self.rest = rest;
            match mark {
                "\\" => text.push(self.escaped()?),
                _ if mark == quote => return Some(text),
                _ => text.push_str(mark),
            }
        }
    }

    /// The character that the text after a backslash stands for.
    fn escaped(&mut self) -> Option<char> {
        const SHORT: (&str, &str) = ("ntrbf\\'\"/$", "\n\t\r\x08\x0c\\'\"/$");
        let letter = self.rest.chars().next()?;
        let digits = match (letter, SHORT.0.find(letter)) {
            (_, Some(at)) => {
                self.rest = &self.rest[1..];
                return SHORT.1.chars().nth(at);
            }
            ('x', _) => 2,
            ('u', _) => 4,
            ('U', _) => 8,
            ('0'..='9' | 'a' | 'v' | '\n', _) => return None,
            _ => return Some('\\'),
        };
        let code = self.hexadecimal(1, digits)?;
        // JSON writes a rare character as two halves.
        char::from_u32(code).or_else(|| {
            char::decode_utf16([code as u16, self.hexadecimal(2, 4)? as u16]).next()?.ok()
        })
    }

    fn hexadecimal(&mut self, skipped: usize, digits: usize) -> Option<u32> {
        let code = u32::from_str_radix(self.rest.get(skipped..skipped + digits)?, 16).ok()?;
        self.rest = &self.rest[skipped + digits..];
        Some(code)
    }
}

/// A map if every entry has a key, and `unkeyed` if none has.
fn collect(entries: Vec<Entry>, unkeyed: fn(Vec<Value>) -> Value) -> Option<Value> {
    if entries.iter().all(|entry| entry.key.is_none()) {
        return Some(unkeyed(entries.into_iter().map(|entry| entry.value).collect()));
    }
    let pairs = entries.into_iter().map(|entry| Some((entry.key?, entry.value)));
    pairs.collect::<Option<_>>().map(Value::Map)
}

/// `None` for what would come back from JSON as something else.
fn json(value: &Value) -> Option<String> {
    let pair = |(key, value): &(Value, Value)| match key {
        Value::Text(_) => Some(format!("{}:{}", json(key)?, json(value)?)),
        _ => None,
    };
    match value {
        Value::List(items) => {
            Some(format!("[{}]", items.iter().map(json).collect::<Option<Vec<_>>>()?.join(",")))
        }
        Value::Map(pairs) => {
            Some(format!("{{{}}}", pairs.iter().map(pair).collect::<Option<Vec<_>>>()?.join(",")))
        }
        Value::Number(Number(digits)) if digits.ends_with('.') || digits.contains("-.") => None,
        Value::Number(Number(digits)) if digits.starts_with('.') => None,
        Value::Tuple(_) | Value::Set(_) => None,
        plain => write(plain, Dialect::JavaScript),
    }
}

fn write_all(items: &[Value], dialect: Dialect) -> Option<String> {
    Some(items.iter().map(|item| write(item, dialect)).collect::<Option<Vec<_>>>()?.join(", "))
}

/// `None` for what only the language that it was written in can say.
pub fn write(value: &Value, dialect: Dialect) -> Option<String> {
    use Dialect::{JavaScript, Php, Python};
    let all = |items: &[Value]| write_all(items, dialect);
    Some(match (value, dialect) {
        (Value::Other(_), _) => return None,
        (Value::Null, Python) => "None".into(),
        (Value::Null, _) => "null".into(),
        (Value::Bool(truth), Python) => if *truth { "True" } else { "False" }.into(),
        (Value::Bool(truth), _) => truth.to_string(),
        (Value::Number(number), _) if number.0.ends_with(char::is_alphabetic) => {
            let [nan, infinity] = match dialect {
                Python => ["float('nan')", "float('inf')"],
                JavaScript => ["NaN", "Infinity"],
                Php => ["NAN", "INF"],
            };
            let sign = if number.0.starts_with('-') { "-" } else { "" };
            if number.float().is_nan() { nan.into() } else { format!("{sign}{infinity}") }
        }
        (Value::Number(number), _) => number.0.clone(),
        (Value::Text(text), Php) => format!("'{}'", text.replace('\\', r"\\").replace('\'', r"\'")),
        (Value::Text(text), _) => serde_json::to_string(text).ok()?,
        (Value::Tuple(items), Python) if items.len() == 1 => format!("({},)", all(items)?),
        (Value::Tuple(items), Python) => format!("({})", all(items)?),
        (Value::Set(items), Python) => format!("set([{}])", all(items)?),
        (Value::Set(items), JavaScript) => format!("new Set([{}])", all(items)?),
        (Value::List(items) | Value::Tuple(items) | Value::Set(items), _) => {
            format!("[{}]", all(items)?)
        }
        (Value::Map(pairs), _) => {
            let pair = |(key, value): &(Value, Value)| {
                let (key, value) = (write(key, dialect)?, write(value, dialect)?);
                Some(match dialect {
                    Python => format!("{key}: {value}"),
                    JavaScript => format!("[{key}]: {value}"),
                    Php => format!("{key} => {value}"),
                })
            };
            let pairs = pairs.iter().map(pair).collect::<Option<Vec<_>>>()?.join(", ");
            if dialect == Php { format!("[{pairs}]") } else { format!("{{{pairs}}}") }
        }
    })
}
