//! Programs that could have been meant in place of the one that a name or a sample picked.

use super::naming::Clarity;
use super::place::{By, Placement, Placer};
use crate::language::EXECUTABLE;
use crate::model::text::percent;
use crate::model::{BetterFile, Doubt, DoubtCause, Fault, File};
use crate::program::{ProgramFiles, Role, find};

const MOST_RIVALS: usize = 4;

impl<'a> Placer<'_, 'a> {
    /// For each problem, the other programs among `files` that are named after it, or that are
    /// named after none and pass its samples.
    pub fn rivals(
        &self,
        files: &[File],
        placements: &[Placement<'a>],
    ) -> Result<Vec<Vec<ProgramFiles<'a>>>, Fault> {
        let chosen: Vec<_> = placements.iter().filter_map(Placement::source).collect();
        let is_part =
            |file: &File, of: &ProgramFiles| of.all_files().any(|own| own.bytes == file.bytes);
        let is_used = |file: &File| chosen.iter().any(|source| is_part(file, source));
        let has_unused =
            files.iter().any(|file| self.languages.of(file).is_some() && !is_used(file));
        let mut others =
            if has_unused { find(files, self.languages).unwrap_or_default() } else { Vec::new() };
        // Neither an empty file, a build of the program, nor a driver that calls it is another version.
        others.retain(|other| {
            other.role == Role::Main
                && other.language.id != EXECUTABLE
                && !is_used(other.entry())
                && !chosen.iter().any(|source| is_part(source.entry(), other))
                && !other.language.without_comments(&other.entry().text()).trim().is_empty()
        });

        let mut all = Vec::new();
        for (problem, placement) in placements.iter().enumerate() {
            let mut rivals = Vec::new();
            let is_open = matches!(placement, Placement::Chosen(_, by) if *by != By::Decision);
            let is_defined = matches!(placement, Placement::Chosen(_, By::Definition));
            for other in others.iter().filter(|_| is_open) {
                let is_rival = match self.naming.of(other.entry()) {
                    _ if rivals.len() == MOST_RIVALS => false,
                    Some((named, _)) if named != problem => false,
                    _ if is_defined && !(self.defines)(problem, other) => false,
                    Some((_, clarity)) if clarity >= Clarity::Holds => true,
                    _ => (self.passes_samples)(problem, other)?,
                };
                rivals.extend(is_rival.then(|| other.clone()));
            }
            all.push(rivals);
        }
        Ok(all)
    }

    /// Gives each of the `failed` problems the program of another of them that passes its samples.
    pub fn unswap(&self, placements: &mut [Placement<'a>], failed: &[usize]) -> Result<(), Fault> {
        let is_by_name =
            |&&problem: &&usize| matches!(placements[problem], Placement::Chosen(_, By::Name));
        let failed: Vec<_> = failed
            .iter()
            .filter(is_by_name)
            .filter_map(|&at| Some((at, placements[at].source()?.clone())))
            .collect();
        for (problem, _) in &failed {
            for (_, source) in failed.iter().filter(|(other, _)| other != problem) {
                if (self.passes_samples)(*problem, source)? {
                    placements[*problem] = Placement::Chosen(source.clone(), By::Sample);
                    break;
                }
            }
        }
        Ok(())
    }
}

/// Which of several versions, each a path and the share that it earns, counts for now: the first of
/// the worst. There is a doubt unless all earn the same.
pub fn settle(versions: &[(&str, f64)]) -> (usize, Option<Doubt>) {
    let by_share = |a: &usize, b: &usize| versions[*a].1.total_cmp(&versions[*b].1);
    let worst = (0..versions.len()).min_by(by_share).unwrap_or(0);
    let best = (0..versions.len()).rev().max_by(by_share).unwrap_or(0);
    let doubt = (versions[best].1 > versions[worst].1).then(|| {
        let ((graded, _), (path, share)) = (versions[worst], versions[best]);
        let summary = format!(
            "{graded} was graded, but {path} may have been meant, and earns {}.",
            percent(share)
        );
        Doubt {
            better_file: Some(BetterFile { path: path.to_owned(), share }),
            ..Doubt::new(DoubtCause::OtherFile, summary)
        }
    });
    (worst, doubt)
}
