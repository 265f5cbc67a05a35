//! A quick start for the JVM, mostly from an archive of the JDK's classes that javac and exam
//! programs load.

use std::path::Path;
use std::process::Command;
use std::sync::LazyLock;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::{fs, io};

use regex::bytes::Regex;

use super::prebuilt::{Prebuilt, run_tool};
use crate::language::Toolchain;
use crate::model::File;

/// The archive costs about what it saves on this many builds and their runs.
const PRICE: usize = 4;

const ARCHIVE: &str = "classes.jsa";

/// Moving an archive to a random address takes a sixth of a short run.
const IN_PLACE: [&str; 3] = [
    "-XX:+IgnoreUnrecognizedVMOptions",
    "-XX:+UnlockDiagnosticVMOptions",
    "-XX:ArchiveRelocationMode=0",
];

/// The archive changes the hash codes of enums and plain objects, and the order of reflected members.
/// A program needs one of these words in its classes to depend on those, or to read its own flags.
const OBSERVANT: &str =
    "[Hh]ash|java/util/(Set|Map|Properties|stream/Collectors)|reflect|management";

#[derive(Default)]
pub struct Jvm {
    builds: AtomicUsize,
}

impl Jvm {
    /// `tool` is the path of `javac` or of `java`.
    pub fn flags(
        &self,
        prebuilt: &Prebuilt,
        toolchain: &Toolchain,
        tool: &str,
        files: &[File],
    ) -> Vec<String> {
        static WORDS: LazyLock<Regex> = LazyLock::new(|| Regex::new(OBSERVANT).expect("valid"));
        let (key, is_javac) = ((ARCHIVE, &toolchain.identity), tool.ends_with("javac"));
        // The words cannot be seen in a compressed library.
        let could_notice = |file: &File| file.extension() == "jar" || WORDS.is_match(&file.bytes);
        if !is_javac && files.iter().any(could_notice) {
            return vec![];
        }
        let folder = if is_javac && self.builds.fetch_add(1, Ordering::Relaxed) + 1 >= PRICE {
            prebuilt.make(&key, |folder| dump(folder, Path::new(tool)))
        } else {
            prebuilt.get(&key)
        };
        let archive = folder
            .map(|folder| format!("-XX:SharedArchiveFile={}", folder.join(ARCHIVE).display()));
        let to_jvm = if is_javac { "-J" } else { "" };
        let flags = IN_PLACE.into_iter().chain(archive.as_deref());
        flags.map(|flag| format!("{to_jvm}{flag}")).collect()
    }
}

fn dump(folder: &Path, javac: &Path) -> io::Result<()> {
    let run = |tool: &Path, arguments: &str| {
        run_tool(folder, Command::new(tool).args(arguments.split(' ')))
    };
    let java = javac.with_file_name("java");
    fs::write(folder.join("Rehearsal.java"), include_str!("Rehearsal.java"))?;
    run(
        javac,
        "-J-XX:TieredStopAtLevel=1 -J-XX:DumpLoadedClassList=javac.list -XDstringConcat=inline Rehearsal.java",
    )?;
    run(&java, "-XX:DumpLoadedClassList=java.list -cp . Rehearsal")?;

    // The JDK's own list covers start-up, which the other two leave out.
    let lists = [
        javac.with_file_name("../lib/classlist"),
        folder.join("java.list"),
        folder.join("javac.list"),
    ];
    let lists = lists.iter().flat_map(fs::read_to_string).collect::<String>();
    let mut seen = std::collections::HashSet::new();
    let names = lists.lines().filter_map(|line| line.split(" id: ").next());
    // A class may be listed only once, but a lambda once for each place that makes it.
    let names: Vec<_> = names
        .filter(|name| !name.contains("Rehearsal"))
        .filter(|name| name.starts_with("@lambda-proxy") || seen.insert(*name))
        .collect();
    fs::write(folder.join("all.list"), names.join("\n") + "\n")?;
    // With no class path, so that the archive fits every program's.
    run(
        &java,
        &format!(
            "-Xshare:dump -Xmx256m -XX:SharedClassListFile=all.list -XX:SharedArchiveFile={ARCHIVE}"
        ),
    )
}
