//! A card problem as a package for other judges, which have no generator of ours to call.

mod latex;

use crate::case::{Case, Input, Suite, clean_text};
use crate::model::{File, Limits};
use crate::problem::Problem;

impl Problem<'_> {
    /// The format allows only lower-case letters and digits.
    pub fn package_name(&self) -> String {
        self.id().replace(|c: char| !c.is_ascii_alphanumeric(), "").to_lowercase()
    }

    pub fn to_package(&self, suite: &Suite, limits: Limits) -> Vec<File> {
        let mut files = self.package.files.clone();
        for manifest in files
            .iter_mut()
            .filter(|file| file.path == "problem.yaml" && !file.text().contains("limits:"))
        {
            // Other judges give every language the same time, so it is the slowest one's.
            let (time, memory) =
                ((limits.cpu * 3).as_secs_f64().ceil(), 2 * limits.memory.in_mib());
            let text = format!(
                "{}\nlimits:\n  time_limit: {time:.1}\n  memory: {memory}\n",
                manifest.text().trim_end()
            );
            manifest.bytes = text.as_bytes().into();
        }
        for statement in files.iter_mut().filter(|file| file.path == "statement/problem.en.md") {
            let latex = latex::from_markdown(&clean_text(&statement.bytes));
            *statement = File::new("statement/problem.en.tex", latex);
        }
        for folder in ["sample", "secret"] {
            files.push(File::new(
                format!("data/{folder}/test_group.yaml"),
                "output_validator_args: [case_sensitive]\n",
            ));
        }
        for (number, case) in (1..).zip(&suite.cases) {
            let name = case.name.replace(|c: char| !c.is_ascii_alphanumeric(), "-");
            let path = match case.is_sample() {
                true => format!("data/sample/{number}"),
                false => format!("data/secret/{number:03}-{name}"),
            };
            // The format wants a last line break, however the input was saved.
            let input = Input { was_unended: false, ..case.input.clone() };
            files.extend(Case { input, ..case.clone() }.data_files(&path));
        }
        files
    }
}
