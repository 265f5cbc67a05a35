//! `javac` inside a JVM that stays up.

use std::path::Path;

use super::{Plan, halves, sets};
use crate::model::File;
use crate::sandbox::Job;

/// Plug-ins are code, and are looked for among the student's files unless this is set.
const NO_PLUG_INS: [&str; 2] = ["-processorpath", "/dev/null/none"];

/// The beginnings of arguments that load code, or that only `javac`'s launcher understands.
const FOREIGN: [&str; 5] = ["-proc", "--processor", "-Xplugin", "-J", "@"];

pub fn plan(job: &Job) -> Option<Plan> {
    let ([javac, options @ ..], arguments) = halves(job)? else { return None };
    let is_plain = |word: &String| {
        word == "-proc:none"
            || !word.contains('*') && !FOREIGN.iter().any(|it| word.starts_with(it))
    };
    if !javac.ends_with("/javac")
        || sets(job, "CLASSPATH")
        || !arguments.iter().any(|word| word == "-proc:none")
        || !arguments.iter().all(is_plain)
    {
        return None;
    }
    let java = Path::new(javac).with_file_name("java");
    let options = options.iter().map(|option| option.strip_prefix("-J"));
    // A small heap grows only as it must, and the compiler is kept for long.
    let rest = ["-Xms48m", "-Xmn24m", "JudgeCompiler.java"].map(Some);
    let command = [java.to_str()].into_iter().chain(options).chain(rest);
    Some(Plan {
        command: command.map(|word| word.map(String::from)).collect::<Option<_>>()?,
        files: vec![File::new("JudgeCompiler.java", include_str!("JudgeCompiler.java"))],
        environment: vec![],
        request: [&NO_PLUG_INS.map(String::from), arguments].concat(),
        job: job.clone(),
    })
}
