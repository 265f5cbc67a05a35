use std::path::PathBuf;

use crate::cli::{Exit, Global, console};
use crate::exam::output::Protected;
use crate::exam::results_folder::write_pairs;
use crate::exam::{Exam, write_ranking};
use crate::model::{Fault, Similarity};
use crate::report::terminal;

/// How many lines of a ranking are laid out at once.
const LINES_AT_ONCE: usize = 1000;

/// Rank the pairs of programs that are most alike, without building any
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  judge similar\n  judge similar submissions.zip --against last-year.zip\n  judge similar --all --json pairs.json"
)]
pub struct Similar {
    /// A folder for each student, or a learning system's download, packed or not [default: submissions/]
    hand_ins: Vec<PathBuf>,
    /// Also compare with these programs: an earlier year's download, a folder or one file
    #[arg(long, value_name = "PATH")]
    against: Vec<PathBuf>,
    /// List every pair, and not only the closest
    #[arg(long)]
    all: bool,
    /// Write the ranking to this file
    #[arg(long, value_name = "FILE")]
    json: Option<PathBuf>,
    /// Write a page for each close pair in this folder [default: the exam's results/similar/]
    #[arg(long, value_name = "DIR")]
    pages: Option<PathBuf>,
}

impl Similar {
    pub fn run(mut self, global: &Global) -> anyhow::Result<Exit> {
        let exam = global.exam_or_default()?.against(self.against.clone());
        if self.hand_ins.is_empty() {
            self.hand_ins.push(exam.usual_hand_ins());
        }
        let protected =
            |path| Protected::around(path).of(&exam).and(&self.hand_ins).and(&self.against);
        self.json.iter().try_for_each(|path| protected(path).check_file(path))?;
        self.pages.iter().try_for_each(|path| protected(path).check_scratch(path))?;

        let corpora = exam.programs_to_compare(&self.hand_ins)?;
        let (mut similarity, mut pairs) = (Similarity::default(), Vec::new());
        for corpus in &corpora.all {
            let survey = corpus.survey(corpora.languages);
            similarity.comparisons.extend(survey.comparisons());
            similarity.uncompared.extend_from_slice(&corpus.uncompared);
            pairs.extend(if self.all { survey.all_pairs() } else { survey.close_pairs() });
        }
        if let Some(path) = &self.json {
            write_ranking(path, &pairs)?;
        } else if self.all {
            pairs.chunks(LINES_AT_ONCE).for_each(|part| console::report(&terminal::ranking(part)));
        }
        console::report(&terminal::similarity(&similarity));
        self.write_pages(&exam, &similarity)?;
        Ok(Exit::Done)
    }

    fn write_pages(&self, exam: &Exam, similarity: &Similarity) -> Result<(), Fault> {
        if similarity.comparisons.iter().all(|comparison| comparison.pairs.is_empty()) {
            return Ok(());
        }
        let usual = exam.file.as_ref().map(|_| exam.results_folder().similar());
        let Some(folder) = self.pages.clone().or(usual) else {
            console::say("\nTo read these pairs side by side, add --pages DIR.");
            return Ok(());
        };
        write_pairs(&folder, &exam.config.title, similarity)
            .map_err(Fault::during(format!("cannot write in {}", folder.display())))?;
        console::say(format!("\nEach pair side by side: {}", folder.display()));
        Ok(())
    }
}
