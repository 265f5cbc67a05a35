use serde::Deserialize;
use serde::de::DeserializeOwned;

use crate::model::File;

/// An empty file gives the defaults.
pub fn parse<T: DeserializeOwned + Default>(file: &File) -> Result<T, String> {
    let parsed: Option<T> =
        serde_saphyr::from_str(&file.text()).map_err(|error| format!("{}: {error}", file.path))?;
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
            // Arguments for each of several validators, by name: all get the flags.
            serde_json::Value::Object(map) => {
                map.get("flags").cloned().map(Self::from).unwrap_or_default().0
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
