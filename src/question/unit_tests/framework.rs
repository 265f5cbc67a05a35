//! All that differs between test frameworks.

use std::path::Path;
use std::time::Duration;

use crate::model::{Fault, File};
use crate::program::{Machine, Recipe};
use crate::sandbox::Job;

/// Where the instructor's tests are, in a problem's folder and in a job's.
pub const FOLDER: &str = "tests/";

pub trait Framework: Sync {
    fn name(&self) -> &'static str;

    fn runtime(&self) -> &'static dyn Runtime;

    /// Whether this source of that language calls for the framework.
    fn is_used_by(&self, file: &File, code: &str) -> bool;

    /// Adds the tests and a harness to the student's program. Fails if a package is missing.
    fn equip<'a>(
        &self,
        recipe: &mut Recipe<'a>,
        tests: &[File],
        machine: &'a Machine<'a>,
    ) -> Result<(), Fault>;

    /// Makes the language's own job start the harness. `asked` are the paths that the problem asks
    /// the student for.
    fn start(&self, _job: &mut Job, _recipe: &Recipe, _asked: &[&str]) {}

    /// What a run gets beyond one test's time, for the framework and for loading the tests.
    fn start_time(&self) -> Duration {
        Duration::from_secs(3)
    }
}

/// What the frameworks of one language share.
pub trait Runtime: Sync {
    /// The language's id.
    fn language(&self) -> &'static str;

    /// The arguments with which the runtime only imports a module, and then exits with status 42.
    /// `None` where nothing runs as a program is loaded.
    fn probe(&self, _path: &str) -> Option<Vec<String>> {
        None
    }

    /// Where to put a changed copy of a module, for the tests to import it.
    fn imported_from(&self, path: &str) -> String {
        path.into()
    }

    /// Statements that give any test which reaches them this ending and reason, both string
    /// literals. `None` where tests are not compiled.
    fn unbuilt(&self, _ending: &str, _reason: &str) -> Option<String> {
        None
    }

    /// A function's statements, changed so that they mean the same and no longer have this error.
    fn despite(&self, _error: &str, _statements: &str) -> Option<String> {
        None
    }

    /// A library that this log shows to be missing, and how to supply it.
    fn missing_library(&self, log: &str) -> Option<String>;

    /// Flags that get the program past these errors of the linker's.
    fn link_despite(&self, _log: &str) -> Vec<String> {
        Vec::new()
    }
}

/// The real path of a file that a Debian package installs.
pub fn installed(path: &str, package: &str) -> Result<String, Fault> {
    let real = Path::new(path)
        .canonicalize()
        .map_err(|_| Fault::missing(format!("the tests need {path}, which is missing"), package))?;
    Ok(real.display().to_string())
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_missing_file_is_a_fault_that_names_its_package() {
        let fault = super::installed("/usr/share/java/absent.jar", "junit5").unwrap_err();
        assert_eq!(fault.package(), Some("junit5"));
    }
}
