//! Tools that belong to no language, and that a project's build may call.

use super::{Command, Language, Toolchain};
use crate::model::Fault;

#[derive(Clone, Copy)]
pub struct Utility {
    pub name: &'static str,
    /// Debian's.
    pub package: &'static str,
}

const UTILITIES: &[(&str, &str)] = &[
    ("make", "make"),
    ("cmake", "cmake"),
    ("ninja", "ninja-build"),
    ("meson", "meson"),
    ("gcc", "build-essential"),
    ("g++", "build-essential"),
    ("clang", "clang"),
    ("clang++", "clang"),
    ("flex", "flex"),
    ("bison", "bison"),
    ("nasm", "nasm"),
    ("pkg-config", "pkg-config"),
    ("ant", "ant"),
    ("javac", "default-jdk"),
    ("java", "default-jdk"),
    ("python3", "python3"),
    ("node", "nodejs"),
];

impl Utility {
    /// Those that a command or a build file names. CMake leaves the work to `make`.
    pub fn named_in(text: &str) -> impl Iterator<Item = Self> + use<> {
        let words = text.split(|c: char| c.is_whitespace() || "=;&|()@\"'".contains(c));
        let mut words: Vec<_> = words.collect();
        words.extend((words.contains(&"cmake") && !words.contains(&"Ninja")).then_some("make"));
        let named = UTILITIES.iter().filter(|(name, _)| words.contains(name));
        named.map(|&(name, package)| Self { name, package }).collect::<Vec<_>>().into_iter()
    }

    pub fn find(self) -> Result<Toolchain, Fault> {
        Toolchain::find(&Language {
            name: "The build".into(),
            package: self.package.into(),
            build: Command::try_from(self.name.to_owned()).ok(),
            ..Language::default()
        })
    }
}
