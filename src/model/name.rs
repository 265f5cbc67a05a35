//! Compares names as people do, whatever a system has done to their case, accents and punctuation.

use unicode_normalization::UnicodeNormalization;

/// No name has more words, and each order of them may be tried.
const MOST_WORDS: usize = 8;

/// The runs of letters and digits, in lower case and without accents.
pub fn words(name: &str) -> Vec<String> {
    let is_accent = |c: &char| ('\u{300}'..='\u{36f}').contains(c);
    let plain: String = name.to_lowercase().nfkd().filter(|c| !is_accent(c)).nfc().collect();
    let words = plain.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    words.map(str::to_owned).collect()
}

/// The [`words`] as one.
pub fn squash(name: &str) -> String {
    words(name).concat()
}

/// What two file names share if some disk takes them for the same.
pub fn caseless(name: &str) -> String {
    name.to_uppercase().to_lowercase().nfd().collect()
}

/// The words in any order, as a site may put the surname first.
pub fn name_key(name: &str) -> String {
    let mut words: Vec<_> = name.split([' ', ',', '_', '\u{a0}']).map(squash).collect();
    words.retain(|word| !word.is_empty());
    words.sort();
    words.join(" ")
}

/// Whether one is made of at least `fewest` of the other's words, or of all, in any order and
/// with any spacing. So a middle name may be left out, but `Al Vale` is not `Alma Vale`.
pub fn agree(handed_in: &str, listed: &str, fewest: usize) -> bool {
    [(handed_in, listed), (listed, handed_in)].into_iter().any(|(whole, parts)| {
        if parts.contains('\u{fffd}') {
            // It is from a file in some 8-bit encoding, so only the letters between the accents are known.
            return words(parts).iter().all(|part| squash(whole).contains(part));
        }
        let parts: Vec<_> = words(parts).into_iter().take(MOST_WORDS).collect();
        is_made_of(&squash(whole), &parts, fewest.min(parts.len()))
    })
}

fn is_made_of(rest: &str, parts: &[String], fewest: usize) -> bool {
    let starts_with = |at: usize| {
        let others = || [&parts[..at], &parts[at + 1..]].concat();
        let after = rest.strip_prefix(&parts[at]);
        after.is_some_and(|after| is_made_of(after, &others(), fewest.saturating_sub(1)))
    };
    if rest.is_empty() { fewest == 0 } else { (0..parts.len()).any(starts_with) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spelling_may_differ_but_not_the_name() {
        for (handed_in, listed, expected) in [
            ("valeorin", "Vale, Orin", true),
            ("oneilmaryjo", "Mary-Jo O'Neil", true),
            ("nun\u{303}ezrene", "Núñez, René", true),
            ("nunezrene", "N\u{fffd}\u{fffd}ez, Ren\u{fffd}", true),
            ("Nu\u{fffd}ez, Ann", "Ann Núñez", true),
            ("Orin Vale", "Orin T. Vale", true),
            ("Team A-Orin Vale", "Orin Vale", true),
            ("Al Vale", "Alma Vale", false),
            ("valeal", "Vale, Bea", false),
            ("Vale", "Orin Vale", false),
            ("team1", "Team 12", false),
            ("wrenida", "Val\u{fffd}, Orin", false),
        ] {
            assert_eq!(agree(handed_in, listed, 2), expected, "{handed_in} {listed}");
        }
    }
}
