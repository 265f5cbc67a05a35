//! Each language's comments, strings and keywords. Patterns match bytes, not characters.

use super::rule::{End, Rule, TokenKind};

pub struct Lexicon {
    /// Tried in order, before [`COMMON`].
    pub rules: &'static [Rule],
    /// Lists of words, with spaces between.
    pub keywords: &'static [&'static str],
    pub ignores_case: bool,
}

pub const COMMON: &[Rule] = &[
    Rule::new(TokenKind::Space, r"\s+|\xEF\xBB\xBF"),
    Rule::new(TokenKind::Name, r"[A-Za-z_$\x80-\xFF][\w$\x80-\xFF]*"),
    // Two dots in a row make a range, and are no part of a number.
    Rule::new(TokenKind::Operator, r"\.\.[.=]?"),
    Rule::new(TokenKind::Number, r"0[xX]\w*|\.?\d(?:[eE][-+]\d|\w|\.\d)*"),
    Rule::new(
        TokenKind::Operator,
        r"<=>|[=!]==|(?:<<|>>>?|[-+*/%&|^<>=!:])=|<<|>>>?|\+\+|--|&&|\|\||[-=]>|::",
    ),
];

const fn comment(start: &'static str) -> Rule {
    Rule::new(TokenKind::Comment, start)
}

const fn string(start: &'static str) -> Rule {
    Rule::new(TokenKind::String, start)
}

const fn operator(start: &'static str) -> Rule {
    Rule::new(TokenKind::Operator, start)
}

const SLASHES: Rule = comment(r"//[^\r\n]*");
const HASH: Rule = comment(r"#[^\r\n]*");
const BLOCK: Rule = comment(r"/\*").ending(End::At("*/"));

const QUOTES: Rule = string(r#""(?:\\\r\n|\\(?s:.)|[^"\\\r\n])*"?|'(?:\\.|[^'\\\r\n])*'?"#);
const LONG_QUOTES: Rule = string(r#"(?s)"(?:\\.|[^"\\])*"?|'(?:\\.|[^'\\])*'?"#);
const BACKTICKS: Rule = string(r"(?s)`(?:\\.|[^`\\])*`?");
/// For languages where a lone `'` is a mark of its own.
const CHARACTER: Rule = string(r"b?'(?:\\.[\w{}]{0,9}|[^'\\\n][\x80-\xBF]{0,3})'");
/// A slash divides after a value, and starts a pattern anywhere else.
const REGEX: Rule = string(r"/(?:\\.|\[(?:\\.|[^\]\\\n])*\]?|[^/\\\[\n])*/?[a-z]*")
    .after(r"(?:\A|[(,=:\[!&|?{;~]|\b(?:return|when|if|split))\s*");

const C: &[Rule] = &[
    comment(r"//(?:\\\r?\n|[^\r\n])*"),
    BLOCK,
    string(r"<[^>\r\n]*>?").after(r"#\s*include\s*"),
    Rule::new(
        TokenKind::Keyword,
        r"#[ \t]*(?:include|define|undef|ifn?def|if|elif|else|endif|pragma)\b",
    ),
    string(r#"(?:u8|[uUL])?R"([^\s()\\]{0,16})\("#).ending(End::At(")${1}\"")),
    Rule::new(TokenKind::Number, r"\d{1,3}(?:'\d+)+\w*"),
    QUOTES,
];

const JAVA: &[Rule] = &[SLASHES, BLOCK, string(r#"(?s)"""(?:\\.|[^\\])*?(?:"""|\\?\z)"#), QUOTES];

const CSHARP: &[Rule] = &[
    SLASHES,
    BLOCK,
    string(r#"\$?""""#).ending(End::At(r#"""""#)),
    string(r#"(?:\$?@|@\$)"(?:""|[^"])*"?"#),
    string(r#"\$"(?:\\.|[^"\\\r\n])*"?"#),
    QUOTES,
];

const PYTHON: &[Rule] = &[
    HASH,
    string(
        r#"(?si)[rbuf]{0,2}(?:"""(?:\\.|[^\\])*?(?:"""|\\?\z)|'''(?:\\.|[^\\])*?(?:'''|\\?\z))"#,
    ),
    string(r#"(?si)[rbuf]{0,2}(?:"(?:\\\r\n|\\.|[^"\\\r\n])*"?|'(?:\\\r\n|\\.|[^'\\\r\n])*'?)"#),
    operator(r"//=?|\*\*=?"),
];

const PHP: &[Rule] = &[
    string(r"(?:[^<]|<+[^<?])+").after(r"\A|\?>"),
    operator(r"<\?(?i:php|=)?|\?>|\.=|\*\*|\?\?|#\["),
    // A closing tag ends a comment too.
    comment(r"(?://|#)(?:[^?\r\n]|\?+[^?>\r\n]|\?+(?mR:$))*"),
    BLOCK,
    string(r#"<<<[ \t]*["']?(\w{1,64})["']?\r?\n"#).ending(End::AtLabel),
    LONG_QUOTES,
];

const JAVASCRIPT: &[Rule] = &[SLASHES, BLOCK, QUOTES, BACKTICKS, REGEX, operator(r"\*\*|\?\?")];

const RUST: &[Rule] = &[
    SLASHES,
    comment(r"/\*").ending(End::Balanced { open: "/*", close: "*/" }),
    string(r#"b?r(#{0,16})""#).ending(End::At("\"$1")),
    string(r#"(?s)b?"(?:\\.|[^"\\])*"?"#),
    CHARACTER,
];

const GO: &[Rule] = &[SLASHES, BLOCK, QUOTES, string(r"`[^`]*`?"), operator("<-")];

const RUBY: &[Rule] = &[
    HASH,
    comment(r"=begin\b").after(r"\A|\n").ending(End::At("\n=end")),
    string(r#"<<[-~]?["']?([A-Z_]{2,64})\b[^\n]*\n?"#).ending(End::AtLabel),
    string(r"%[qQwWi]\(").ending(End::Balanced { open: "(", close: ")" }),
    string(r"%[qQwWi]\[").ending(End::Balanced { open: "[", close: "]" }),
    Rule::new(TokenKind::Name, r#"\$['"/]"#),
    LONG_QUOTES,
    REGEX,
    operator(r"\*\*|=~"),
];

const PASCAL: &[Rule] = &[
    SLASHES,
    comment(r"\{[^}]*\}?"),
    comment(r"\(\*").ending(End::At("*)")),
    string(r"'(?:''|[^'\r\n])*'?"),
    operator("<>"),
];

const SHELL: &[Rule] =
    &[HASH.after(r"\A|[\s;]"), string(r#"(?s)"(?:\\.|[^"\\])*"?|'[^']*'?"#), operator(r"\\[!-~]")];

const SQL: &[Rule] = &[
    comment(r"--[^\r\n]*"),
    BLOCK,
    string(r"'(?:''|[^'])*'?"),
    Rule::new(TokenKind::Name, r#""[^"]*"?|`[^`]*`?"#),
    operator("<>"),
];

/// For a language that an exam adds.
const OTHER: &[Rule] = &[SLASHES, BLOCK, string(r#""(?:\\.|[^"\\\r\n])*"?"#), CHARACTER];

const CONTROL: &str = "break case continue default do else for if return switch while";
const CLASSES: &str = "catch class false new this throw true try";
const ACCESS: &str = "private protected public static";
const TYPES: &str = "char double enum float int long short void volatile";
const C_WORDS: &str = "auto bool const extern goto inline register signed sizeof static struct
    typedef union unsigned";
const CPP_WORDS: &str = "and const_cast constexpr decltype delete dynamic_cast explicit friend
    mutable namespace noexcept not nullptr operator or reinterpret_cast static_assert static_cast
    template typename using virtual xor";
const JAVA_WORDS: &str = "abstract assert boolean byte extends final finally implements import
    instanceof interface native null package super synchronized throws transient var";
const CSHARP_WORDS: &str = "abstract as base bool byte checked const decimal delegate finally
    foreach goto in interface internal is lock namespace null object operator out override params
    readonly ref sbyte sealed sizeof string struct typeof uint ulong unchecked ushort using var virtual";
const PYTHON_WORDS: &str = "False None True and as assert async await break class continue def del
    elif else except finally for from global if import in is lambda nonlocal not or pass raise
    return try while with yield";
const PHP_WORDS: &str = "abstract and array as const echo elseif endfor endforeach endif endwhile
    extends final finally fn foreach function global implements include include_once instanceof
    interface list match namespace null or print require require_once trait use xor yield";
const JAVASCRIPT_WORDS: &str = "async await const delete export extends finally function import in
    instanceof let null of static super typeof var void yield";
const RUST_WORDS: &str = "Self as async await break const continue crate dyn else enum extern false
    fn for if impl in let loop match mod move mut pub ref return self static struct super trait true
    type unsafe use where while";
const GO_WORDS: &str = "break case chan const continue default defer else fallthrough for func go
    goto if import interface map package range return select struct switch type var";
const RUBY_WORDS: &str =
    "alias and begin break case class def do else elsif end ensure false for if
    in module next nil not or redo rescue retry return self super then true unless until when while
    yield";
const PASCAL_WORDS: &str =
    "and array begin case const div do downto else end file for function goto
    if implementation in interface label mod nil not of or procedure program record repeat set shl
    shr string then to type unit until uses var while with xor";
const SQL_WORDS: &str = "all and as asc between by case create cross delete desc distinct drop else
    end except exists from group having in inner insert intersect into is join left like limit not
    null offset on or order outer select set table then union update using values view when where with";
const SHELL_WORDS: &str = "case do done elif else esac fi for function if in then until while";

pub fn of(language: &str) -> Lexicon {
    let (rules, keywords): (_, &[_]) = match language {
        "c" => (C, &[CONTROL, TYPES, C_WORDS]),
        "cpp" => (C, &[CONTROL, TYPES, C_WORDS, CLASSES, ACCESS, CPP_WORDS]),
        "java" => (JAVA, &[CONTROL, TYPES, CLASSES, ACCESS, JAVA_WORDS]),
        "csharp" => (CSHARP, &[CONTROL, TYPES, CLASSES, ACCESS, CSHARP_WORDS]),
        "python" | "python2" => (PYTHON, &[PYTHON_WORDS]),
        "php" => (PHP, &[CONTROL, CLASSES, ACCESS, PHP_WORDS]),
        "javascript" => (JAVASCRIPT, &[CONTROL, CLASSES, JAVASCRIPT_WORDS]),
        "rust" => (RUST, &[RUST_WORDS]),
        "go" => (GO, &[GO_WORDS]),
        "ruby" => (RUBY, &[RUBY_WORDS]),
        "pascal" => (PASCAL, &[PASCAL_WORDS]),
        "sql" => (SQL, &[SQL_WORDS]),
        "executable" => (SHELL, &[SHELL_WORDS]),
        _ => (OTHER, &[CONTROL]),
    };
    Lexicon { rules, keywords, ignores_case: matches!(language, "pascal" | "php" | "sql") }
}
