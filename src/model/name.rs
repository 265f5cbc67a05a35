//! Compares names as people do, whatever a system has done to their case, accents and punctuation.

use unicode_normalization::UnicodeNormalization;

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
