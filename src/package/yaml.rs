use serde::Deserialize;
use serde::de::DeserializeOwned;

use crate::model::File;

/// An empty file gives the defaults.
pub fn parse<T: DeserializeOwned + Default>(file: &File) -> Result<T, String> {
    // An argument such as `n` or `off` is a word, not a boolean.
    let options = serde_saphyr::options! { strict_booleans: true };
    let parsed: Option<T> = serde_saphyr::from_str_with_options(&file.text(), options)
        .map_err(|error| format!("{}: {error}", file.path))?;
    Ok(parsed.unwrap_or_default())
}

/// A list of words, which may also be written as one string.
#[derive(Debug, Default, Clone, Deserialize)]
#[serde(from = "serde_json::Value")]
pub struct Words(pub Vec<String>);

impl From<serde_json::Value> for Words {
    fn from(value: serde_json::Value) -> Self {
        let text = |value: &serde_json::Value| {
            value.as_str().map_or_else(|| value.to_string(), str::to_owned)
        };
        Self(match &value {
            serde_json::Value::Array(items) => items.iter().map(text).collect(),
            serde_json::Value::Null => Vec::new(),
            // The draft of the format wrote `validation: {interactive: true}`.
            serde_json::Value::Object(map) => {
                map.iter().filter(|(_, on)| **on != false).map(|(word, _)| word.clone()).collect()
            }
            single => text(single).split_whitespace().map(str::to_owned).collect(),
        })
    }
}

impl Words {
    pub fn has(&self, word: &str) -> bool {
        self.0.iter().any(|own| own == word)
    }
}
