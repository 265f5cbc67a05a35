//! Works out which of a student's files answers which problem, and accounts for all the others.

use std::collections::{HashMap, HashSet};

use super::naming::{Clarity, Naming};
use crate::decide::FileDecision;
use crate::handin::HandIn;
use crate::language::{EXECUTABLE, Languages};
use crate::model::{Fault, File, FileNote};
use crate::program::{ProgramFiles, Role, find};

type Programs<'a> = Result<Vec<ProgramFiles<'a>>, Fault>;

/// The most programs that are tried on one problem's samples.
const MOST_TRIED: usize = 24;

pub enum Placement<'a> {
    Chosen(ProgramFiles<'a>, By),
    Missing,
    /// Why a person must look, and the files that they can choose among.
    Unresolved(String, Vec<String>),
    Fault(Fault),
}

impl<'a> Placement<'a> {
    pub fn source(&self) -> Option<&ProgramFiles<'a>> {
        if let Self::Chosen(source, _) = self { Some(source) } else { None }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum By {
    Name,
    /// It defines what the cases call, or is the file that the unit tests import.
    Definition,
    Sample,
    BeingAlone,
    /// It was handed in to the online judge for this problem.
    Address,
    Decision,
    /// It is the version that earns the least, which counts until a person decides.
    LowerScore,
}

pub struct Placer<'p, 'a> {
    pub naming: &'p Naming,
    pub languages: &'a Languages,
    pub problems: usize,
    pub passes_samples: &'p (dyn Fn(usize, &ProgramFiles<'a>) -> Result<bool, Fault> + Sync),
    /// Whether the program defines what the problem's cases call by name.
    pub defines: &'p (dyn Fn(usize, &ProgramFiles<'a>) -> bool + Sync),
    /// The programs among these files that the problem's unit tests are about. It fails where the
    /// problem could not be prepared, and so cannot say which files are for it.
    pub tested_in: &'p (dyn Fn(usize, &[File]) -> Programs<'a> + Sync),
}

impl<'a> Placer<'_, 'a> {
    /// One placement for each problem, and a note on each file that is in none of them.
    pub fn place(
        &self,
        hand_in: &HandIn,
        decided: &[FileDecision],
    ) -> (Vec<Placement<'a>>, Vec<FileNote>) {
        let mut unreadable = hand_in.unreadable.clone();
        let sources = find(&hand_in.files, self.languages).unwrap_or_else(|error| {
            unreadable.push(FileNote { path: hand_in.id.clone(), note: error.to_string() });
            Vec::new()
        });
        let place = |(problem, decided): (usize, &FileDecision)| {
            let (tested, fault) = match (self.tested_in)(problem, &hand_in.files) {
                Ok(tested) => (tested, None),
                Err(fault) => (Vec::new(), Some(fault)),
            };
            let chosen = tested
                .iter()
                .chain(&sources)
                .find(|source| FileDecision::Grade(&source.entry().path) == *decided);
            if let Some(source) = chosen {
                return Placement::Chosen(source.clone(), By::Decision);
            }
            let has_nothing = *decided == FileDecision::NothingHandedIn;
            match (self.choose(problem, &sources, &tested).unwrap_or_else(Placement::Fault), fault)
            {
                (Placement::Unresolved(..), _) if has_nothing => Placement::Missing,
                (Placement::Missing, Some(fault)) if !has_nothing => Placement::Fault(fault),
                (placement, _) => placement,
            }
        };
        let mut placements: Vec<_> = decided.iter().enumerate().map(place).collect();

        for problem in
            (0..self.problems).filter(|&problem| decided[problem] != FileDecision::NothingHandedIn)
        {
            if matches!(placements[problem], Placement::Missing) {
                let used = used_paths(&placements);
                let unused: Vec<_> =
                    sources.iter().filter(|source| !used.contains(&source.entry().path)).collect();
                placements[problem] =
                    self.misnamed(problem, &unused).unwrap_or_else(Placement::Fault);
            }
        }

        let texts = self.place_texts(hand_in, &sources, decided, &mut placements);

        let used = used_paths(&placements);
        let is_used = |file: &File| {
            used.contains(&file.path)
                || texts.get(&file.path).is_some_and(|source| used.contains(&source.path))
        };
        let unused = hand_in.files.iter().filter(|file| !is_used(file));
        let unused: Vec<_> = unused
            .map(|file| {
                (file, FileNote { path: file.path.clone(), note: self.why_unused(file).into() })
            })
            .collect();
        // Another program may have taken in a file that it has no use for.
        let chosen = || placements.iter().filter_map(Placement::source);
        let is_needed = |file: &File| chosen().any(|source| source.files.contains(file));
        let spare: Vec<_> = (hand_in.files.iter())
            .filter(|file| !is_needed(file) && chosen().any(|source| source.spare.contains(file)))
            .map(|file| FileNote { path: file.path.clone(), note: "it is no whole program".into() })
            .collect();
        for (problem, placement) in placements.iter_mut().enumerate() {
            if !matches!(placement, Placement::Missing)
                || decided[problem] == FileDecision::NothingHandedIn
            {
                continue;
            }
            let is_named = |note: &&FileNote| {
                self.naming
                    .of(&File::new(&*note.path, ""))
                    .is_some_and(|(named, _)| named == problem)
            };
            let unplaced = unused
                .iter()
                .filter(|(file, _)| self.might_answer(problem, file, &sources))
                .map(|(_, note)| note);
            let named = hand_in.ignored.iter().chain(&spare).filter(is_named);
            let doubts = unreadable.iter().chain(unplaced).chain(named);
            let reasons: Vec<_> =
                doubts.take(5).map(|doubt| format!("{}: {}", doubt.path, doubt.note)).collect();
            if !reasons.is_empty() {
                let texts = hand_in.files.iter().filter(|file| {
                    texts.contains_key(&file.path) && self.might_answer(problem, file, &sources)
                });
                let files = sources.iter().map(ProgramFiles::entry).chain(texts);
                let paths = files.filter(|file| !is_used(file)).map(|file| file.path.clone());
                *placement = Placement::Unresolved(reasons.join("\n"), paths.collect());
            }
        }
        let unused = unused.into_iter().map(|(_, note)| note);
        (
            placements,
            unreadable.into_iter().chain(unused).chain(hand_in.ignored.iter().cloned()).collect(),
        )
    }

    /// A name can mislead, as when the whole hand-in is zipped under the first problem's.
    fn misnamed(
        &self,
        problem: usize,
        unused: &[&ProgramFiles<'a>],
    ) -> Result<Placement<'a>, Fault> {
        let is_named = |source: &&&ProgramFiles| {
            source.role == Role::Main && self.naming.of(source.entry()).is_some()
        };
        for &source in unused.iter().filter(is_named).take(MOST_TRIED) {
            if (self.passes_samples)(problem, source)? {
                return Ok(Placement::Chosen(source.clone(), By::Sample));
            }
        }
        Ok(Placement::Missing)
    }

    /// Gives a problem the program that was saved for it as text, if a person chose that or it alone
    /// passes the samples. Returns the sources that texts would be, by their paths.
    fn place_texts(
        &self,
        hand_in: &HandIn,
        sources: &[ProgramFiles],
        decided: &[FileDecision],
        placements: &mut [Placement<'a>],
    ) -> HashMap<String, File> {
        let is_new = |source: &File| hand_in.files.iter().all(|file| file.path != source.path);
        let texts: Vec<_> = (hand_in.files.iter().filter(|file| !is_test_data(file)))
            .filter_map(|file| Some((file, self.languages.as_source(file)?)))
            .take(MOST_TRIED)
            .map(|(text, source)| match is_new(&source) {
                true => (text, source),
                false => (text, source.at(format!("{}.{}", text.path, source.extension()))),
            })
            .collect();
        for (problem, (placement, &decided)) in placements.iter_mut().zip(decided).enumerate() {
            let program = |source: &File| {
                let files = [&hand_in.files[..], std::slice::from_ref(source)].concat();
                let tested = (self.tested_in)(problem, &files).unwrap_or_default();
                let mut all = tested.into_iter().chain(find(&files, self.languages).ok()?);
                all.find(|program| program.entry() == source)
            };
            let chosen = texts.iter().find(|(text, source)| {
                [&text.path, &source.path].iter().any(|path| decided == FileDecision::Grade(path))
            });
            let is_open = || match &*placement {
                Placement::Missing => decided != FileDecision::NothingHandedIn,
                // An untouched starter may lie beside the answer.
                Placement::Chosen(own, by) => {
                    *by != By::Decision && (self.passes_samples)(problem, own) == Ok(false)
                }
                _ => false,
            };
            if let Some(program) = chosen.and_then(|(_, source)| program(source)) {
                *placement = Placement::Chosen(program, By::Decision);
            } else if !texts.is_empty() && is_open() {
                let mut passing =
                    (texts.iter().filter(|(text, _)| self.might_answer(problem, text, sources)))
                        .filter_map(|(_, source)| program(source))
                        .filter(|program| (self.passes_samples)(problem, program) == Ok(true));
                if let (Some(only), None) = (passing.next(), passing.next()) {
                    *placement = Placement::Chosen(only, By::Sample);
                }
            }
        }
        texts.into_iter().map(|(text, source)| (text.path.clone(), source)).collect()
    }

    /// Whether a file that no problem took could still be the answer to this one.
    fn might_answer(&self, problem: usize, file: &File, sources: &[ProgramFiles]) -> bool {
        let is_program =
            || sources.iter().any(|source| source.role == Role::Main && source.entry() == file);
        match self.naming.of(file) {
            _ if is_test_data(file) => false,
            Some((named, clarity)) => named == problem || clarity < Clarity::Holds && is_program(),
            None => !is_paperwork(file),
        }
    }

    fn choose(
        &self,
        problem: usize,
        sources: &[ProgramFiles<'a>],
        tested: &[ProgramFiles<'a>],
    ) -> Result<Placement<'a>, Fault> {
        let clarity = |source: &ProgramFiles| match self.naming.of(source.entry()) {
            Some((named, clarity)) => (named == problem).then_some(clarity),
            None => Some(Clarity::Unnamed),
        };
        let defining: Vec<_> =
            (sources.iter().filter(|source| tested.is_empty() && (self.defines)(problem, source)))
                .chain(tested)
                .map(|source| (clarity(source).unwrap_or(Clarity::Unnamed), source))
                .collect();
        if !defining.is_empty() {
            return self.choose_definition(problem, &defining);
        }
        let pool: Vec<_> =
            sources.iter().filter_map(|source| Some((clarity(source)?, source))).collect();
        let is_named =
            |entry: &&(Clarity, &ProgramFiles)| entry.0 > Clarity::Unnamed || self.problems == 1;
        let named: Vec<_> = pool.iter().filter(is_named).copied().collect();
        let likeliest = foremost(&named);
        let by_name = |clarity| if clarity == Clarity::Unnamed { By::BeingAlone } else { By::Name };

        let runnable: Vec<_> =
            pool.iter().filter(|(_, source)| source.role > Role::Fragment).collect();
        if let [(clarity, source)] = likeliest[..] {
            // A mere hint is clear only when nothing else could be meant.
            let is_clear = runnable.len() == 1 || clarity > Clarity::Hinted && named.len() == 1;
            if is_clear && source.role == Role::Main {
                return Ok(Placement::Chosen(source.clone(), by_name(clarity)));
            }
        }
        if runnable.len() > MOST_TRIED {
            return Ok(tie(&pool, "too many programs to try them all"));
        }
        let trials: Vec<_> = runnable
            .into_iter()
            .map(|&entry| (entry, (self.passes_samples)(problem, entry.1)))
            .collect();
        let passing: Vec<_> =
            trials.iter().filter(|trial| trial.1 == Ok(true)).map(|trial| trial.0).collect();
        // A program that could not be tried might have been the one.
        let untried = trials.into_iter().find_map(|(_, passes)| passes.err());
        Ok(match (&foremost(&passing)[..], &likeliest[..], untried) {
            ([(_, source)], ..) => Placement::Chosen((*source).clone(), By::Sample),
            (tied @ [_, ..], ..) => tie(tied, "each passes the sample"),
            ([], _, Some(fault)) => return Err(fault),
            ([], [(clarity, source)], _) => Placement::Chosen((*source).clone(), by_name(*clarity)),
            ([], [], _) => Placement::Missing,
            ([], tied, _) => tie(tied, "none passes the sample"),
        })
    }

    /// Names and samples only decide between programs that all define the function.
    fn choose_definition(
        &self,
        problem: usize,
        defining: &[(Clarity, &ProgramFiles<'a>)],
    ) -> Result<Placement<'a>, Fault> {
        let mut passing = Vec::new();
        for &entry in defining.iter().filter(|_| (2..=MOST_TRIED).contains(&defining.len())) {
            passing.extend((self.passes_samples)(problem, entry.1)?.then_some(entry));
        }
        Ok(match &foremost(if passing.is_empty() { defining } else { &passing })[..] {
            [(_, source)] => Placement::Chosen((*source).clone(), By::Definition),
            tied => tie(tied, "each has what the tests call or import"),
        })
    }

    fn why_unused(&self, file: &File) -> &'static str {
        match (self.languages.of(file), self.naming.of(file)) {
            (None, _) if self.languages.as_source(file).is_some() => {
                "it looks like code, but is saved as .txt"
            }
            (None, _) => "not a program in any of the exam's languages",
            (Some(_), Some(_)) => "not the file chosen for the problem that it is named after",
            (Some(_), None) => {
                "its name matches no problem, and no problem's sample chose it; it may be a wrong answer"
            }
        }
    }
}

fn used_paths(placements: &[Placement]) -> HashSet<String> {
    let chosen = placements.iter().filter_map(Placement::source);
    chosen.flat_map(ProgramFiles::all_files).map(|file| file.path.clone()).collect()
}

/// The best by being source, name and role, without copies of the same program.
fn foremost<'s, 'a>(
    entries: &[(Clarity, &'s ProgramFiles<'a>)],
) -> Vec<(Clarity, &'s ProgramFiles<'a>)> {
    let rank = |&(clarity, source): &(Clarity, &ProgramFiles)| {
        (source.role > Role::Fragment, source.language.id != EXECUTABLE, clarity, source.role)
    };
    let best = entries.iter().map(rank).max();
    let mut seen = HashSet::new();
    let contents =
        |source: &'s ProgramFiles| source.files.iter().map(|file| &file.bytes).collect::<Vec<_>>();
    entries
        .iter()
        .filter(|entry| Some(rank(entry)) == best && seen.insert(contents(entry.1)))
        .copied()
        .collect()
}

fn tie<'a>(entries: &[(Clarity, &ProgramFiles)], why: &str) -> Placement<'a> {
    let paths: Vec<_> = entries.iter().map(|(_, source)| source.entry().path.clone()).collect();
    Placement::Unresolved(format!("it could be any of {}: {why}", paths.join(", ")), paths)
}

fn is_test_data(file: &File) -> bool {
    let stem = file.stem().to_lowercase();
    let is_text = matches!(file.extension(), "txt" | "dat" | "");
    matches!(file.extension(), "in" | "out" | "ans" | "log")
        || is_text
            && (["input", "output", "sample"].iter().any(|word| stem.contains(word))
                || stem == "in"
                || stem == "out")
}

fn is_paperwork(file: &File) -> bool {
    let stem = file.stem().to_lowercase();
    ["readme", "license", "makefile", "cmakelists", "cargo", "package", "pom"]
        .contains(&stem.as_str())
}
