//! The YAML files under `data/`.

use std::collections::BTreeMap;

use serde_json::{Map, Value};

use super::yaml;
use crate::model::File;

/// By the path, under `data/`, of the folder or case that each is for.
pub struct Configs(BTreeMap<String, Config>);

pub struct Config {
    pub path: String,
    pub is_for_folder: bool,
    pub keys: Map<String, Value>,
}

impl Configs {
    pub fn read(files: &[File]) -> Result<Self, String> {
        let mut configs = BTreeMap::new();
        for file in
            files.iter().filter(|file| file.extension() == "yaml" && !file.path.contains(".files/"))
        {
            let is_for_folder = matches!(file.stem(), "testdata" | "test_group");
            let subject =
                if is_for_folder { file.folder() } else { file.path.trim_end_matches(".yaml") };
            let keys = yaml::parse(file).map_err(|error| format!("data/{error}"))?;
            configs.insert(
                subject.to_owned(),
                Config { path: file.path.clone(), is_for_folder, keys },
            );
        }
        Ok(Self(configs))
    }

    pub fn iter(&self) -> impl Iterator<Item = (&String, &Config)> {
        self.0.iter()
    }

    pub fn has(&self, path: &str) -> bool {
        self.0.contains_key(path)
    }

    pub fn own(&self, path: &str) -> Value {
        Value::Object(self.0.get(path).map(|config| config.keys.clone()).unwrap_or_default())
    }

    /// Each key as the nearest of `path` and the folders above it sets it.
    pub fn inherited(&self, path: &str) -> Value {
        let ends = path.match_indices('/').map(|(end, _)| end);
        let above = [0]
            .into_iter()
            .chain(ends)
            .chain([path.len()])
            .filter_map(|end| self.0.get(&path[..end]));
        Value::Object(above.flat_map(|config| config.keys.clone()).collect())
    }
}
