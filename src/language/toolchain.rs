//! Finds a language's tools on this machine, behind any version manager's shim.

use std::collections::BTreeMap;
use std::ffi::OsStr;
use std::fs;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::process::{Output, Stdio};

use regex::regex;

use super::{Command, Language};
use crate::model::{Fault, text};

#[derive(Debug, Default)]
pub struct Toolchain {
    tools: BTreeMap<String, PathBuf>,
    /// What programs must be able to read.
    pub folders: Vec<PathBuf>,
    /// Changes when a tool is upgraded or a library is installed beside it.
    pub identity: String,
    /// The tool said where all its libraries are, so `identity` covers them.
    pub lists_libraries: bool,
    /// The compiler or interpreter in one line, such as `gcc 12.2.0`; empty if there is none.
    pub version: String,
}

impl Toolchain {
    pub fn find(language: &Language) -> Result<Self, Fault> {
        let missing = |tool: &str| {
            let what = format!("{} needs `{tool}`, which is not installed", language.name);
            match language.package.as_str() {
                "" => Fault::Machine(what),
                package => Fault::missing(what, package),
            }
        };
        let located = language.locate.as_ref().map(locate).unwrap_or_default();
        let mut toolchain = Self { lists_libraries: located.len() > 1, ..Self::default() };
        let mut first: Option<PathBuf> = None;
        for tool in language.build.iter().chain(&language.run).filter_map(Command::tool) {
            // What `locate` printed stands for the tool that it ran, not one that an exam swapped in.
            let was_asked =
                language.locate.iter().flat_map(Command::words).any(|word| word == tool);
            let path = match located.first() {
                Some(folder) if was_asked && folder.is_dir() => Some(folder.join("bin").join(tool)),
                _ if was_asked => located.first().cloned(),
                // A runtime must match its compiler, so look beside that first.
                _ => on_path(tool, first.as_deref().and_then(Path::parent)),
            };
            let path = path.and_then(|path| in_real_folder(&path)).ok_or_else(|| missing(tool))?;
            toolchain.add(tool, &path).map_err(|_| missing(tool))?;
            if first.is_none() {
                toolchain.version = version(tool, &path, language.version_option.as_deref());
                first = Some(path);
            }
        }
        for folder in located.iter().skip(1).chain(&language.reads).flat_map(fs::canonicalize) {
            let mut names: Vec<_> = fs::read_dir(&folder)
                .into_iter()
                .flatten()
                .flatten()
                .map(|e| e.file_name())
                .collect();
            names.sort();
            toolchain.identity += &format!("{names:?}");
            toolchain.folders.push(folder);
        }
        toolchain.identity = blake3::hash(toolchain.identity.as_bytes()).to_string();
        Ok(toolchain)
    }

    fn add(&mut self, tool: &str, path: &Path) -> std::io::Result<()> {
        let (real, metadata) = (path.canonicalize()?, path.metadata()?);
        self.identity += &format!("{real:?} {} {};", metadata.len(), metadata.mtime());
        let bin = real.parent().filter(|folder| folder.ends_with("bin"));
        let installation = bin.and_then(Path::parent).filter(|prefix| prefix.parent().is_some());
        self.folders.extend(installation.into_iter().chain([path, &real]).map(Path::to_owned));
        self.folders.extend(links_on_the_way(path).into_iter().chain(fellow_packages(&real)));
        self.tools.insert(tool.to_owned(), path.to_owned());
        Ok(())
    }

    /// Puts the tool's real path in place of its name.
    pub fn resolve(&self, command: &mut [String]) {
        if let Some(first) = command.first_mut()
            && let Some(path) = self.tools.get(first)
        {
            *first = path.to_string_lossy().into_owned();
        }
    }

    pub fn tool_folders(&self) -> impl Iterator<Item = &str> {
        self.tools.values().filter_map(|tool| tool.parent()?.to_str())
    }

    /// A `PATH` on which the tools find their own helpers before the system's.
    pub fn search_path(&self) -> String {
        self.tool_folders()
            .chain(["/usr/local/bin", "/usr/bin", "/bin"])
            .collect::<Vec<_>>()
            .join(":")
    }
}

/// Every link that opening `path` follows.
fn links_on_the_way(path: &Path) -> Vec<PathBuf> {
    let link = |step: &Path| Some((in_real_folder(step)?, step.read_link().ok()?));
    let with_later_ones = |(link, target): (PathBuf, PathBuf)| {
        let later = links_on_the_way(&link.with_file_name(target));
        [link].into_iter().chain(later)
    };
    path.ancestors().filter_map(link).flat_map(with_later_ones).collect()
}

/// Nix, Homebrew and conda keep a tool's libraries outside the tool's own folder.
fn fellow_packages(tool: &Path) -> Vec<PathBuf> {
    let beside = |folder: &Path| match folder {
        _ if folder.ends_with("nix/store") => vec![folder.to_owned()],
        _ if folder.ends_with("Cellar") => {
            ["Cellar", "opt", "lib", "include"].map(|name| folder.with_file_name(name)).into()
        }
        _ if folder.join("conda-meta").is_dir() => vec![folder.join("lib")],
        _ => vec![],
    };
    tool.ancestors().flat_map(beside).collect()
}

/// The lines that the command prints: the tool or its installation, then folders of libraries.
fn locate(command: &Command) -> Vec<PathBuf> {
    let output = ask(Path::new(&command.words()[0]), &command.words()[1..]);
    let text = output.map(|output| String::from_utf8_lossy(&output.stdout).into_owned());
    text.iter().flat_map(|text| text.lines()).map(PathBuf::from).collect()
}

/// The tool's name, with the first version number that it prints when given `option`.
fn version(tool: &str, path: &Path, option: Option<&str>) -> String {
    // Brackets hold the packager's own numbers.
    let number_pattern = regex!(r"\([^)]*\)|([0-9]+(?:\.[0-9]+)*)");
    let number = option.and_then(|option| {
        let output = ask(path, &[option])?;
        let printed = text::decode(&[output.stdout, output.stderr].concat()).into_owned();
        let number = number_pattern.captures_iter(&printed).find_map(|groups| groups.get(1))?;
        Some(number.as_str().to_owned())
    });
    number.map_or(tool.to_owned(), |number| format!("{tool} {number}"))
}

/// What a tool prints, if it succeeds.
fn ask(tool: &Path, arguments: &[impl AsRef<OsStr>]) -> Option<Output> {
    let mut process = std::process::Command::new(tool);
    // Not the working folder, where a hand-in's `site.py` or `rust-toolchain.toml` would be obeyed.
    process.args(arguments).current_dir("/").stdin(Stdio::null());
    process.output().ok().filter(|output| output.status.success())
}

fn on_path(tool: &str, first: Option<&Path>) -> Option<PathBuf> {
    let in_first = which::which_in_global(tool, first).into_iter().flatten();
    let candidates = in_first.chain(which::which_all(tool).into_iter().flatten());
    // ccache's stand-ins need a cache in the home folder.
    let (found, real) = candidates
        .filter_map(|path| Some((path.clone(), path.canonicalize().ok()?)))
        .find(|(_, real)| !real.ends_with("ccache"))?;
    // A tool may go by its name, as clang++ does, so a link to another name is left as it is.
    Some(if real.file_name() == found.file_name() { real } else { found })
}

fn in_real_folder(path: &Path) -> Option<PathBuf> {
    Some(path.parent()?.canonicalize().ok()?.join(path.file_name()?))
}
