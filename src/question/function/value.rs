//! What a function takes or returns, apart from the language that it is written in.

use std::cmp::Ordering;

/// Without a tolerance, a fraction may still be off by the rounding of a few operations.
const ROUNDING: f64 = 1e-12;

/// Up to here, a float holds every whole number exactly.
const EXACT: f64 = (1_u64 << 53) as f64;

/// How near a number must come to its answer.
#[derive(Debug, Clone, Copy)]
pub struct Closeness {
    tolerance: Option<f64>,
    /// A difference that is mere noise at the size of the problem's usual answers.
    noise: f64,
}

impl Closeness {
    const EXACTLY: Self = Self { tolerance: None, noise: 0.0 };

    /// For a `float`, which has only seven digits.
    pub fn of_float(self) -> Self {
        Self { tolerance: Some(self.tolerance.unwrap_or_default().max(1e-6)), ..self }
    }

    pub fn of(answers: impl Iterator<Item = Value>, tolerance: Option<f64>) -> Self {
        let (mut waiting, mut sizes) = (Vec::from_iter(answers), Vec::new());
        while let Some(value) = waiting.pop() {
            match value {
                Value::Number(number) => sizes.push(number.float().abs()),
                Value::List(items) | Value::Tuple(items) | Value::Set(items) => {
                    waiting.extend(items)
                }
                Value::Map(pairs) => waiting.extend(pairs.into_iter().map(|(_, value)| value)),
                _ => {}
            }
        }
        sizes.retain(|size| size.is_normal());
        sizes.sort_by(f64::total_cmp);
        let usual = sizes.get(sizes.len() / 2).map_or(1.0, |size| size.min(1.0));
        Self { tolerance: tolerance.filter(|it| *it > 0.0), noise: ROUNDING * usual }
    }
}

#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub enum Value {
    Null,
    Bool(bool),
    Number(Number),
    Text(String),
    List(Vec<Value>),
    Tuple(Vec<Value>),
    Set(Vec<Value>),
    Map(Vec<(Value, Value)>),
    /// Anything else, as it is written, such as `Point(x=1)`.
    Other(String),
}

/// It is kept as it is written, since a whole number may have any length.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Number(pub String);

/// A language's way of writing values, and the kinds that it has.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Dialect {
    Python,
    JavaScript,
    Php,
}

impl Value {
    /// Whether a function in `dialect` that returns `given` has returned this value.
    pub fn accepts(self, given: Self, dialect: Dialect, closeness: Closeness) -> bool {
        let given = given.unordered_like(&self, dialect);
        self.normal(dialect).same(&given.normal(dialect), closeness)
    }

    /// PHP has no sets, so there a list may stand for one.
    fn unordered_like(self, expected: &Self, dialect: Dialect) -> Self {
        match (self, expected) {
            (Self::List(items), Self::Set(_)) if dialect == Dialect::Php => Self::Set(items),
            (given, _) => given,
        }
    }

    /// With sets and maps in order, and without the distinctions that the language cannot make.
    fn normal(self, dialect: Dialect) -> Self {
        let all = |items: Vec<Self>| items.into_iter().map(|item| item.normal(dialect)).collect();
        let is_python = dialect == Dialect::Python;
        match self {
            Self::Tuple(items) if is_python => Self::Tuple(all(items)),
            Self::List(items) | Self::Tuple(items) => Self::List(all(items)),
            Self::Set(items) => Self::Set(sorted(all(items))),
            Self::Map(pairs) if dialect == Dialect::Php && is_counted(&pairs) => {
                Self::List(all(pairs.into_iter().map(|(_, value)| value).collect()))
            }
            Self::Map(pairs) => {
                let key = |key: Self| match key {
                    Self::Number(number) if !is_python => Self::Text(number.0),
                    key => key.normal(dialect),
                };
                let pairs = pairs.into_iter().map(|(own, value)| (key(own), value.normal(dialect)));
                Self::Map(sorted(pairs.collect()))
            }
            Self::Other(word) if word == "undefined" => Self::Null,
            plain => plain,
        }
    }

    fn same(&self, given: &Self, closeness: Closeness) -> bool {
        match (self, given) {
            (Self::Number(a), Self::Number(b)) => a.is_met_by(b, closeness),
            (Self::List(a), Self::List(b))
            | (Self::Tuple(a), Self::Tuple(b))
            | (Self::Set(a), Self::Set(b)) => {
                a.len() == b.len() && a.iter().zip(b).all(|(a, b)| a.same(b, closeness))
            }
            (Self::Map(a), Self::Map(b)) => {
                let same = |(a, b): (&(Self, Self), &(Self, Self))| {
                    a.0.same(&b.0, Closeness::EXACTLY) && a.1.same(&b.1, closeness)
                };
                a.len() == b.len() && a.iter().zip(b).all(same)
            }
            (a, b) => a == b,
        }
    }

    /// Its kind, for a student who returned another.
    pub fn kind(&self) -> &'static str {
        match self {
            Self::Null => "nothing",
            Self::Bool(_) => "a truth value",
            Self::Number(_) => "a number",
            Self::Text(_) => "a string",
            Self::List(_) => "a list",
            Self::Tuple(_) => "a tuple",
            Self::Set(_) => "a set",
            Self::Map(_) => "a dictionary",
            Self::Other(_) => "an object",
        }
    }
}

/// Whether the keys are 0, 1, 2 and so on, which in PHP makes a list.
fn is_counted(pairs: &[(Value, Value)]) -> bool {
    (pairs.iter().enumerate()).all(|(at, (key, _))| *key == Value::Number(Number(at.to_string())))
}

fn sorted<T: Ord>(mut items: Vec<T>) -> Vec<T> {
    items.sort();
    items
}

impl Number {
    pub fn float(&self) -> f64 {
        // Adding zero makes -0 into 0.
        self.0.parse().unwrap_or(f64::NAN) + 0.0
    }

    fn is_whole(&self) -> bool {
        self.0.trim_start_matches('-').bytes().all(|byte| byte.is_ascii_digit())
    }

    fn is_met_by(&self, given: &Self, Closeness { tolerance, noise }: Closeness) -> bool {
        let (wanted, got) = (self.float(), given.float());
        let (error, are_whole) =
            ((got - wanted).abs(), wanted.fract() == 0.0 && got.fract() == 0.0);
        match tolerance {
            _ if self == given => true,
            _ if self.is_whole() && given.is_whole() => wanted == 0.0 && got == 0.0,
            _ if !wanted.is_finite() => !self.is_whole() && wanted.total_cmp(&got).is_eq(),
            // A count that is off by one is wrong, however large it is.
            _ if self.is_whole() && are_whole => format!("{got:.0}") == self.0,
            Some(tolerance) => error <= tolerance * wanted.abs().max(1.0),
            None if wanted.fract() == 0.0 && wanted.abs() < EXACT => {
                error <= (ROUNDING * wanted.abs()).clamp(noise, 0.01)
            }
            None => error <= ROUNDING * wanted.abs() || wanted.abs().max(got.abs()) <= noise,
        }
    }
}

impl Ord for Number {
    fn cmp(&self, other: &Self) -> Ordering {
        self.float().total_cmp(&other.float()).then_with(|| self.0.cmp(&other.0))
    }
}

impl PartialOrd for Number {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}
