//! Answers the page's requests, and keeps `results/` up to date in the background.

use std::collections::HashMap;
use std::sync::mpsc::{Receiver, Sender};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use anyhow::{Context, ensure};
use serde::{Deserialize, Serialize};

use super::action::{Action, Scope};
use super::desk::Desk;
use super::page;
use super::pairs::Pair;
use super::queue::{AnswerAt, Position};
use super::trial::Original;
use crate::exam::Exam;
use crate::exam::lookup::{find_problem, find_student};
use crate::grade::decisions::Decision;
use crate::report::html::pair_page;

/// How long a marker must pause before the pages in `results/` are written anew.
const PAUSE: Duration = Duration::from_secs(1);

pub struct App {
    exam: Exam,
    desk: Mutex<Desk>,
    /// Tells [`App::keep_pages_current`] of each decision.
    decided: Sender<()>,
}

/// Which answer the page showed when a form was sent.
#[derive(Deserialize)]
pub struct Shown {
    address: String,
    fingerprint: String,
}

#[derive(Deserialize)]
pub struct Form<Fields> {
    #[serde(flatten)]
    shown: Shown,
    #[serde(default)]
    scope: Scope,
    #[serde(flatten)]
    fields: Fields,
}

/// The fields of the forms that are no [`Action`].
pub type Fields = HashMap<String, String>;

/// What the page does next.
#[derive(Default, Serialize)]
pub struct Reply {
    /// The address to show. Without it, the same.
    go: Option<String>,
    notice: String,
    /// A fragment to show below the form.
    html: Option<String>,
}

impl App {
    pub fn new(exam: Exam, desk: Desk, decided: Sender<()>) -> Self {
        Self { exam, desk: Mutex::new(desk), decided }
    }

    /// The page of an answer, or else of the first that is left to do.
    pub fn page(&self, address: &str) -> anyhow::Result<String> {
        let desk = self.desk()?;
        let position = desk.queue.find(address).or_else(|| desk.queue.next_left(None));
        Ok(page::render(&self.exam, &desk, position)?)
    }

    /// Two similar programs, side by side.
    pub fn pair(&self, address: &str) -> anyhow::Result<String> {
        let desk = self.desk()?;
        let results = &desk.decided().results;
        let found = desk.queue.pairs.find(address, results);
        let Pair { comparison, pair } = found.context("these programs are no longer flagged")?;
        Ok(pair_page(&results.exam.title, comparison, pair))
    }

    pub fn decide(&self, form: Form<Action>) -> anyhow::Result<Reply> {
        let lock = self.exam.lock_decisions()?;
        let mut desk = self.desk()?;
        let position = form.shown.position(&desk)?;
        let group = &desk.queue.groups[position.group];
        ensure!(
            form.scope == Scope::Student || form.shown.address.starts_with(&group.key),
            "the group has changed since the page was shown. Look again"
        );
        let moves_on = group.reason.needs_decision() && !group.is_done[position.member];
        let is_done = matches!(form.fields, Action::Done);
        let new = form.fields.decisions(&desk, position, form.scope)?;
        let regrades = new.iter().any(|own| matches!(own, Decision::FileChoice(_)));
        self.record(&mut desk, new, &lock)?;

        let queue = &desk.queue;
        let now = queue.find(&form.shown.address);
        let is_settled = now.is_none_or(|now| queue.groups[now.group].is_done[now.member]);
        let go = (is_done || moves_on && is_settled).then(|| {
            queue.next_left(now).map_or(".".into(), |next| queue.address(next, desk.decided()))
        });
        drop((desk, lock));
        if regrades {
            self.regrade().context("the choice of file is saved, but the class was not graded")?;
        }
        Ok(Reply { go, notice: "Saved.".into(), ..Reply::default() })
    }

    /// Takes back the form's `action`, or else the marker's last, and goes to where that was.
    pub fn undo(&self, fields: Fields) -> anyhow::Result<Reply> {
        let lock = self.exam.lock_decisions()?;
        let mut desk = self.desk()?;
        let decisions = &desk.decided().decisions;
        let undo = self.exam.undoing(fields.get("action").map(String::as_str), decisions)?;
        let undone = decisions.action(&undo.of);
        let notice = format!("Undone: {}", decisions.describe(undone[0]));
        let regrades = undone.iter().any(|own| matches!(own, Decision::FileChoice(_)));
        let at = undone.iter().find_map(|decision| {
            let (subject, _) = decision.question()?;
            let problem = find_problem(&desk.decided().results, &subject.problem).ok()?;
            Some(AnswerAt { student: desk.session.place_of(&subject.student?)?, problem })
        });
        self.record(&mut desk, vec![Decision::Undo(undo)], &lock)?;
        let position =
            at.filter(|_| !fields.contains_key("action")).and_then(|at| desk.queue.position_of(at));
        let go = position.map(|position| desk.queue.address(position, desk.decided()));
        drop((desk, lock));
        if regrades {
            self.regrade().context("the choice of file is undone, but the class was not graded")?;
        }
        Ok(Reply { go, notice, ..Reply::default() })
    }

    pub fn find(&self, fields: Fields) -> anyhow::Result<Reply> {
        let desk = self.desk()?;
        let field = |name: &str| fields.get(name).map_or("", |own| own.trim());
        let results = &desk.decided().results;
        let student = desk.session.place_of(&find_student(results, field("student"))?.id);
        let problem = find_problem(results, field("problem"))?;
        let position =
            student.and_then(|student| desk.queue.position_of(AnswerAt { student, problem }));
        let position = position.context("that answer is not in your share of the marking")?;
        Ok(Reply { go: Some(desk.queue.address(position, desk.decided())), ..Reply::default() })
    }

    pub fn regrade(&self) -> anyhow::Result<Reply> {
        let earlier = self.desk()?.decided().results.exam.clone();
        self.exam.reopened()?.regrade(&earlier)?;
        Ok(Reply { notice: "The class was graded again.".into(), ..Reply::default() })
    }

    /// Grades a corrected copy, whose files are the form's `file-0`, `file-1` and so on.
    pub fn try_copy(&self, form: Form<Fields>) -> anyhow::Result<Reply> {
        let texts: Vec<_> = (0..).map_while(|at| form.fields.get(&format!("file-{at}"))).collect();
        self.trial(&form.shown, |original| original.try_texts(&self.exam, &texts))
    }

    /// Grades a copy with the one edit that mends the program.
    pub fn try_fix(&self, shown: Shown) -> anyhow::Result<Reply> {
        self.trial(&shown, |original| original.try_fix(&self.exam))
    }

    /// Never returns while the app lives.
    pub fn keep_pages_current(&self, decided: &Receiver<()>, complain: impl Fn(anyhow::Error)) {
        while decided.recv().is_ok() {
            while decided.recv_timeout(PAUSE).is_ok() {}
            if let Err(error) = self.update_pages() {
                complain(error.context("the decisions are saved, but results/ lacks them"));
            }
        }
    }

    fn update_pages(&self) -> anyhow::Result<()> {
        let lock = self.exam.results_folder().lock()?;
        self.desk()?.session.begin_writing(&lock);
        let written = self.exam.update_pages(&lock);
        self.locked_desk().session.end_writing(&self.exam, &lock);
        written
    }

    fn trial(
        &self,
        shown: &Shown,
        run: impl FnOnce(Original) -> anyhow::Result<String> + Send,
    ) -> anyhow::Result<Reply> {
        let desk = self.desk()?;
        let member = desk.queue.answer(shown.position(&desk)?).of(desk.decided());
        let original = Original::new(&desk.decided().results.exam, member);
        drop(desk);
        // The pool's threads have the deep stacks that grading needs.
        Ok(Reply { html: Some(rayon::scope(|_| run(original))?), ..Reply::default() })
    }

    fn record(
        &self,
        desk: &mut Desk,
        new: Vec<Decision>,
        lock: &std::fs::File,
    ) -> anyhow::Result<()> {
        desk.record(&self.exam, new, lock)?;
        let _ = self.decided.send(());
        Ok(())
    }

    fn desk(&self) -> anyhow::Result<MutexGuard<'_, Desk>> {
        let mut desk = self.locked_desk();
        desk.catch_up(&self.exam)?;
        Ok(desk)
    }

    fn locked_desk(&self) -> MutexGuard<'_, Desk> {
        self.desk.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Shown {
    fn position(&self, desk: &Desk) -> anyhow::Result<Position> {
        let is_same = |&position: &Position| {
            desk.queue.answer(position).of(desk.decided()).result.fingerprint == self.fingerprint
        };
        let position = desk.queue.find(&self.address).filter(is_same);
        position.context("the student's files have changed since the page was shown. Look again")
    }
}
