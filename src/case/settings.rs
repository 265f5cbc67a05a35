use crate::compare::{Flags, Rule};

/// How a package has its cases validated and compared.
#[derive(Debug, Clone)]
pub struct Settings {
    pub rule: Rule,
    /// Each list is for the input validator of that name, or for all of them.
    pub validator_arguments: Vec<(Option<String>, Vec<String>)>,
    pub checker_arguments: Vec<String>,
    /// The most that the checker may award; `None` where it may only accept or reject.
    pub worth: Option<f64>,
}

impl Settings {
    /// The arguments of the input validator at `path`.
    pub fn arguments_of_validator(&self, path: &str) -> Vec<String> {
        let name = path.rsplit('/').next();
        let names = [None, name, name.and_then(|name| name.split('.').next())];
        let lists = self.validator_arguments.iter();
        lists
            .filter(|(to, _)| names.contains(&to.as_deref()))
            .flat_map(|(_, words)| words.clone())
            .collect()
    }
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            rule: Rule::Icpc(Flags::default()),
            validator_arguments: Vec::new(),
            checker_arguments: Vec::new(),
            worth: None,
        }
    }
}
