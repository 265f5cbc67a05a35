//! Precompiled headers, for C++.
//!
//! A program is given a precompiled header only if it includes all of that header's contents
//! itself, before any code of its own. So it sees exactly the names that it would have seen.

use std::collections::{BTreeSet, HashMap};
use std::path::Path;
use std::process::Command;
use std::sync::{LazyLock, Mutex, PoisonError};

use regex::Regex;

use super::BuildOrder;
use super::prebuilt::{Prebuilt, run_tool};
use crate::language::Toolchain;
use crate::model::File;

type Headers = BTreeSet<&'static str>;

const EVERYTHING: &str = "bits/stdc++.h";

/// Parts of [`EVERYTHING`] that leave templates for every program to instantiate, even when
/// precompiled: each one's include guard, and words that between them cover the names it declares.
/// They are left out, and a program with one of those words gets no precompiled header.
const LEFT_OUT: &[(&str, &[&str])] = &[
    ("_GLIBCXX_FILESYSTEM", &["filesystem"]),
    ("_GLIBCXX_FUTURE", &["future", "promise", "async", "launch", "packaged_task"]),
    ("_GLIBCXX_MEMORY_RESOURCE", &["pmr"]),
];

/// Standard headers, and roughly how many hundredths of a second each adds to a build.
const COSTS: &[(&str, u32)] = &[
    (EVERYTHING, 120),
    ("iostream", 22),
    ("algorithm", 6),
    ("cmath", 6),
    ("math.h", 6),
    ("vector", 4),
    ("map", 3),
    ("set", 3),
    ("queue", 3),
    ("stack", 3),
    ("deque", 2),
    ("list", 2),
    ("bitset", 2),
    ("unordered_map", 5),
    ("unordered_set", 3),
    ("iomanip", 4),
    ("fstream", 3),
    ("sstream", 2),
    ("string", 1),
];

/// Precompiling a set of headers costs about as much as compiling it this many times.
const PRICE: u32 = 4;

/// Below this gain for one program, the time to load a precompiled header eats the saving.
const LEAST_GAIN: u32 = 8;

/// How many programs are taken to stand for the class.
const HISTORY: usize = 100;

const NO_GARBAGE_COLLECTION: &str = "--param=ggc-min-heapsize=1048576";

#[derive(Default)]
pub struct Precompiled {
    /// By compiler and options, as a precompiled header fits only those.
    demand: Mutex<HashMap<Vec<String>, Demand>>,
    /// The headers of programs that are about to be built for the first time.
    expected: Mutex<Vec<Headers>>,
}

#[derive(Default)]
struct Demand {
    seen: Vec<Headers>,
    /// How many of `seen` were announced and have yet to come.
    ahead: usize,
    chosen: Vec<Headers>,
}

impl Precompiled {
    pub fn expect(&self, source: &File) -> BuildOrder {
        let headers = leading_headers(&source.text());
        let mut expected = self.expected.lock().unwrap_or_else(PoisonError::into_inner);
        let turn = match headers.contains(EVERYTHING) {
            false => BuildOrder::Any,
            true if expected.contains(&headers) => BuildOrder::Late,
            true => BuildOrder::Early,
        };
        expected.extend((cost(&headers) >= LEAST_GAIN).then_some(headers));
        turn
    }

    /// `compiler` is the command up to the place of these flags.
    pub fn flags(
        &self,
        prebuilt: &Prebuilt,
        toolchain: &Toolchain,
        compiler: &[String],
        source: &File,
    ) -> Vec<String> {
        let headers = leading_headers(&source.text());
        if cost(&headers) < LEAST_GAIN {
            return vec![];
        }
        let key = |set: &Headers| (&toolchain.identity, compiler, set.clone());
        let mut demand = self.demand.lock().unwrap_or_else(PoisonError::into_inner);
        let wanted = demand.entry(compiler.to_vec()).or_default();
        let expected =
            std::mem::take(&mut *self.expected.lock().unwrap_or_else(PoisonError::into_inner));
        wanted.ahead += expected.len();
        wanted.seen.extend(expected);
        let usable = wanted.note(&headers);
        drop(demand);

        let make =
            |set: &Headers| prebuilt.make(&key(set), |folder| precompile(folder, compiler, set));
        let folder = prebuilt.get(&key(&headers)).or_else(|| usable.iter().find_map(make));
        let header = folder.map(|folder| folder.join("headers.h").display().to_string());
        header.map_or(vec![], |header| vec!["-include".into(), header])
    }
}

impl Demand {
    /// Records a program's headers. Returns the chosen sets that it can use, the best first.
    fn note(&mut self, headers: &Headers) -> Vec<Headers> {
        match self.ahead.checked_sub(1) {
            Some(ahead) => self.ahead = ahead,
            None => self.seen.push(headers.clone()),
        }
        let recent = &self.seen[self.seen.len().saturating_sub(HISTORY)..];
        let saved: Vec<_> =
            recent.iter().map(|program| self.usable(program).first().map_or(0, cost)).collect();
        let profit = |set: &Headers| {
            let gains = recent.iter().zip(&saved).filter(|(program, _)| set.is_subset(program));
            let gains = gains.map(|(_, &saved)| cost(set).saturating_sub(saved));
            gains.filter(|&gain| gain >= LEAST_GAIN).sum::<u32>().checked_sub(PRICE * cost(set))
        };
        let pairwise = recent.iter().map(|other| other & headers).filter(|set| !set.is_empty());
        let shared: BTreeSet<_> =
            pairwise.chain(headers.iter().map(|&name| Headers::from([name]))).collect();
        let best = shared.into_iter().filter_map(|set| Some((profit(&set)?, set))).max();
        self.chosen.extend(best.map(|(_, set)| set));
        self.usable(headers)
    }

    fn usable(&self, headers: &Headers) -> Vec<Headers> {
        let mut usable: Vec<_> =
            self.chosen.iter().filter(|set| set.is_subset(headers)).cloned().collect();
        usable.sort_by_key(|set| std::cmp::Reverse(cost(set)));
        usable
    }
}

fn cost(headers: &Headers) -> u32 {
    COSTS.iter().filter(|(name, _)| headers.contains(name)).map(|(_, cost)| cost).sum()
}

/// The costly headers that the source includes before anything but comments and system headers.
fn leading_headers(source: &str) -> Headers {
    static LINE: LazyLock<Regex> = LazyLock::new(|| {
        let (comment, include) =
            (r"//[^\n\\]*\n|(?s:/\*.*?\*/)", r"#[ \t]*include[ \t]*<([^>\n]+)>");
        Regex::new(&format!(r"\A\s*(?:{comment}|{include})")).expect("valid")
    });
    let (mut rest, mut headers) = (source, Headers::new());
    while let Some(line) = LINE.captures(rest) {
        let name = line.get(1).map_or("", |name| name.as_str());
        headers.extend(COSTS.iter().map(|known| known.0).find(|&known| known == name));
        rest = &rest[line[0].len()..];
    }
    if headers.contains(EVERYTHING) {
        let mut words = LEFT_OUT.iter().flat_map(|(_, words)| *words);
        headers =
            (!words.any(|word| source.contains(word))).then_some(EVERYTHING).into_iter().collect();
    }
    headers
}

fn precompile(folder: &Path, compiler: &[String], headers: &Headers) -> std::io::Result<()> {
    let left_out = LEFT_OUT.iter().filter(|_| headers.contains(EVERYTHING));
    let guards = left_out.map(|(guard, _)| format!("#define {guard} 1\n"));
    let includes = headers.iter().map(|name| format!("#include <{name}>\n"));
    std::fs::write(folder.join("headers.h"), guards.chain(includes).collect::<String>())?;
    run_tool(
        folder,
        Command::new(&compiler[0]).args(&compiler[1..]).args([
            NO_GARBAGE_COLLECTION,
            "-xc++-header",
            "headers.h",
        ]),
    )
    .map(drop)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_headers_before_any_code_or_macro_count() {
        let source = "// A\n#include<iostream> /* B\n*/ #include <cstdio>\n#include <map>\n#define int long\n#include <set>";
        assert_eq!(leading_headers(source), Headers::from(["iostream", "map"]));
    }

    #[test]
    fn a_name_from_a_part_that_is_left_out_forgoes_the_header() {
        let after = |code| leading_headers(&format!("#include <bits/stdc++.h>\n{code}"));
        assert_eq!(after("int past;"), Headers::from([EVERYTHING]));
        assert_eq!(after("int future;"), Headers::new());
    }

    #[test]
    fn precompiles_what_programs_share_once_it_pays() {
        let mut demand = Demand::default();
        assert!(demand.note(&Headers::from(["iostream", "map"])).is_empty());
        assert!(demand.note(&Headers::from(["iostream", "set"])).is_empty());
        assert!(demand.note(&Headers::from(["iostream"])).is_empty());
        assert_eq!(
            demand.note(&Headers::from(["iostream", "cmath"])),
            [Headers::from(["iostream"])]
        );
        assert!(demand.note(&Headers::from(["algorithm", "cmath"])).is_empty());
    }
}
