//! One program's cases in one JVM, each with its classes loaded anew.
//!
//! That resets the program's own state. So that it finds no other, the program must keep to parts
//! of the JDK that remember nothing.

use std::sync::LazyLock;

use regex::Regex;

use super::class_file::{ClassFile, Member};
use super::{Plan, halves};
use crate::model::File;
use crate::sandbox::{Job, Outcome};

/// The source of the resident.
pub const HOST: (&str, &str) = ("JudgeHost.java", include_str!("JudgeHost.java"));
const HOST_CLASS: &str = "JudgeHost";

/// Short runs end before the second compiler could pay, and a slower run is never a wrong one.
const QUICK_START: [&str; 5] = [
    "-XX:+IgnoreUnrecognizedVMOptions",
    "-XX:+UnlockDiagnosticVMOptions",
    "-XX:ArchiveRelocationMode=0",
    "-XX:TieredStopAtLevel=1",
    "-Djdk.reflect.useNativeAccessorOnly=true",
];

/// Members, as `owner.name`, that keep nothing from one run to the next.
const FORGETFUL: &str = r"(?x)^(\[.*|java/(
    lang/(Object|String|StringBuilder|StringBuffer|CharSequence|Math|StrictMath|Number|Integer|Long
        |Short|Byte|Double|Float|Character|Boolean|Enum|Record|Comparable|Iterable|Runnable
        |AutoCloseable|Appendable|Throwable|AssertionError|\w*Exception|invoke/\w+(actory)|runtime/\w+)\.
    |lang/System\.(in|out|err|exit|arraycopy|currentTimeMillis|nanoTime|lineSeparator)$
    |lang/Class\.(desiredAssertionStatus|getName|getSimpleName)$
    |lang/Thread\.sleep$
    |(util|util/(function|regex|stream|concurrent/atomic)|io|nio/(file|charset)|math|text
        |time|time/(format|temporal))/[\w$]+\.
))";

/// The exceptions among those: they keep state, start threads, load classes or look at the JVM.
const MINDFUL: &str = r"(?x)
    /(Timer|ServiceLoader|\w*ResourceBundle|IdentityHashMap|WeakHashMap|StreamSupport|FileDescriptor
        |Object(In|Out)put\w*|FileSystems?|Piped\w+)[.$]
    |\.(parallel\w*|setDefault|intern|deleteOnExit|getStackTrace|register|getFileSystem)$";

/// Containers whose order follows their keys' hash codes.
const HASHED: &str =
    r"/(Hash\w+|Properties|(Set|Map)\.(of\w*|copyOf))\b|Collectors\.(to\w*(Set|Map)|groupingBy)";

/// The types whose hash codes are the same in every JVM.
const VALUE: &str = "(String|Integer|Long|Short|Byte|Character|Double|Float|Boolean|BigInteger)";

pub fn plan<'h>(
    job: &Job,
    sources: &[File],
    host: impl FnOnce() -> Option<&'h [File]>,
) -> Option<Plan> {
    let (start @ [java, options @ ..], [flag, path, request @ ..]) = halves(job)? else {
        return None;
    };
    let is_plain = |option: &String| option.starts_with("-X") || option.starts_with("-D");
    if !java.ends_with("/java") || !options.iter().all(is_plain) || flag != "-cp" || path != "." {
        return None;
    }
    let mut job = job.clone();
    job.files = hosted(&job.files, sources)?;
    let rest = QUICK_START.into_iter().chain(["-cp", ".", HOST_CLASS]).map(String::from);
    Some(Plan {
        command: start.iter().cloned().chain(rest).collect(),
        files: host()?.to_vec(),
        environment: vec![],
        request: request.to_vec(),
        job,
    })
}

/// Whether the program printed a stack trace or a message that names the host.
pub fn shows_host(outcome: &Outcome) -> bool {
    static NAME: LazyLock<regex::bytes::Regex> =
        LazyLock::new(|| regex::bytes::Regex::new(HOST_CLASS).expect("valid"));
    NAME.is_match(&outcome.stdout) || NAME.is_match(&outcome.stderr)
}

/// The files, with `System.exit` calling the host. `None` if the program could tell that it has one.
fn hosted(files: &[File], sources: &[File]) -> Option<Vec<File>> {
    static PATTERNS: LazyLock<[Regex; 2]> =
        LazyLock::new(|| [FORGETFUL, MINDFUL].map(|pattern| Regex::new(pattern).expect("valid")));
    let [forgetful, mindful] = &*PATTERNS;
    let own: Vec<_> = files.iter().filter_map(|file| file.path.strip_suffix(".class")).collect();
    let (mut used, mut hosted) = (Vec::new(), files.to_vec());
    for (file, copy) in
        files.iter().zip(&mut hosted).filter(|(file, _)| file.extension() == "class")
    {
        let class = ClassFile::read(&file.bytes).filter(|class| !class.has_text("finalize"))?;
        for member in class.members()? {
            let Member { owner, name, .. } = member;
            let whole = format!("{owner}.{name}");
            let is_own = own.contains(&owner)
                && !owner.starts_with("java/")
                && !owner.starts_with(HOST_CLASS);
            if mindful.is_match(&whole) || !is_own && !forgetful.is_match(&whole) {
                return None;
            }
            if whole == "java/lang/System.exit" {
                *copy = File::new(&*file.path, class.redirected(&member, HOST_CLASS)?);
            }
            used.push((whole, is_own));
        }
    }
    (!could_see_identities(&used, sources)).then_some(hosted)
}

/// An enum's or a plain object's hash code depends on all that the JVM has done before. `used` are
/// the members that the program refers to, and whether each is its own.
fn could_see_identities(used: &[(String, bool)], sources: &[File]) -> bool {
    static PATTERNS: LazyLock<[Regex; 5]> = LazyLock::new(|| {
        let by_value = format!(
            r"(?m)^\s*import .*|=\s*new\s+\w+\s*<\s*>|\bMap\.Entry|\b\w*(Map|Set|Hashtable)\s*<\s*{VALUE}\s*[,>]"
        );
        [
            HASHED,
            &format!(r"^java/lang/{VALUE}\."),
            r"\[\s*\]\s*[,>]|<\s*(StringB|Object)|\bnew\s+Object\b",
            &by_value,
            r"\b(Hash(Map|Set|table)|Linked\w*(Map|Set)|Map|Set|Properties|var|to\w*(Set|Map)|groupingBy)\b",
        ]
        .map(|pattern| Regex::new(pattern).expect("valid"))
    });
    let [hashed, of_value, library_key, by_value, container] = &*PATTERNS;
    let asks_for_one = |name: &String| name.ends_with(".hashCode") && !of_value.is_match(name);
    if used.iter().any(|(name, _)| asks_for_one(name)) {
        return true;
    }
    let texts = || sources.iter().map(File::text);
    let has_objects = || {
        used.iter().any(|(name, is_own)| *is_own && name.ends_with(".<init>"))
            || texts().any(|text| library_key.is_match(&text))
    };
    used.iter().any(|(name, _)| hashed.is_match(name))
        && has_objects()
        && texts().any(|text| container.is_match(&by_value.replace_all(&text, "")))
}
