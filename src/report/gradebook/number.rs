//! Numbers as the file's own locale writes them.

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum DecimalMark {
    Point,
    Comma,
}

impl DecimalMark {
    /// The mark that a cell shows. `1,000` shows none, as it may be a thousand.
    pub fn shown_by(cell: &str) -> Option<Self> {
        let (whole, fraction) = cell.rsplit_once(['.', ','])?;
        let mark = if cell[whole.len()..].starts_with(',') { Self::Comma } else { Self::Point };
        let is_digits = |part: &str| part.parse::<u64>().is_ok();
        let has_one_mark = !whole.contains(mark.symbol());
        (fraction.len() != 3 && has_one_mark && is_digits(fraction))
            .then_some(mark)
            .filter(|_| is_digits(&whole.replace(['.', ','], "")))
    }

    /// Reads a number, by this mark unless the number itself shows the other.
    pub fn read(self, cell: &str) -> Option<f64> {
        let mark = Self::shown_by(cell).unwrap_or(self).symbol();
        let is_grouping = |c: char| c != mark && (matches!(c, '.' | ',') || c.is_whitespace());
        let number: f64 = cell.replace(is_grouping, "").replace(mark, ".").parse().ok()?;
        number.is_finite().then_some(number)
    }

    /// To two places, without trailing zeros.
    pub fn write(self, number: f64) -> String {
        crate::model::text::points(number).replace('.', &self.symbol().to_string())
    }

    fn symbol(self) -> char {
        match self {
            Self::Point => '.',
            Self::Comma => ',',
        }
    }
}

#[cfg(test)]
mod tests {
    use super::DecimalMark::{Comma, Point};

    #[test]
    fn reads_thousands_by_the_files_mark() {
        assert_eq!(Point.read("1,000"), Some(1000.0));
        assert_eq!(Comma.read("1,000"), Some(1.0));
        assert_eq!(Point.read("1.000,50"), Some(1000.5));
        assert_eq!(Comma.read("12.5"), Some(12.5));
        assert_eq!(Point.read("nan"), None);
    }
}
