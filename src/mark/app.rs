//! Answers the page's requests, and keeps `results/` up to date in the background.

use std::collections::{HashMap, HashSet};
use std::sync::mpsc::{Receiver, Sender};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use anyhow::{Context, ensure};
use serde::{Deserialize, Serialize};

use super::action::{Action, OUTDATED, Scope, replying};
use super::desk::Desk;
use super::page;
use super::pairs::Pair;
use super::queue::{AnswerAt, Position};
use super::trial::Original;
use crate::decide::{Decision, Matter, Topic};
use crate::exam::Exam;
use crate::exam::lookup::{find_problem, find_student};
use crate::model::text::count;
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
#[derive(Default, Deserialize)]
#[serde(default)]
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
        let desk = self.desk()?;
        if let (Action::Reply { matter, reply }, 1..) = (&form.fields, desk.queue.class_matters) {
            let matters = Matter::of_class(&desk.decided().results, &desk.decided().decisions);
            if let Some(matter) = matters.iter().find(|open| open.key() == *matter) {
                let new = replying(matter, reply)?;
                self.record(desk, new, lock)?;
                return Ok(Reply { notice: "Saved.".into(), ..Reply::default() });
            }
        }
        let position = form.shown.position(&desk)?;
        let (at, group) = (desk.queue.answer(position), &desk.queue.groups[position.group]);
        ensure!(
            form.scope == Scope::Student || form.shown.address.starts_with(&group.key),
            "the group has changed since the page was shown. Look again"
        );
        let reason = group.reason.clone();
        let was_open = reason.needs_decision() && !group.is_done[position.member];
        let is_done = matches!(form.fields, Action::Done);
        let new = form.fields.decisions(&desk, position, form.scope)?;
        let mut notice = match new.iter().flat_map(Decision::students).collect::<HashSet<_>>().len()
        {
            0 | 1 => "Saved.".to_owned(),
            many => format!("Saved for {}.", count(many, "student")),
        };
        self.record(desk, new, lock)?;

        let desk = self.desk()?;
        let (queue, decided) = (&desk.queue, desk.decided());
        // If the queue was made anew, the answer has left a group whose matter it no longer has.
        let now =
            queue.find(&form.shown.address).filter(|now| queue.groups[now.group].reason == reason);
        let is_open = now.is_some_and(|now| {
            reason.needs_decision() && !queue.groups[now.group].is_done[now.member]
        });
        let open = queue.position_of(at).map(|_| queue.matters(at, decided)).unwrap_or_default();
        if let Some(matter) =
            open.iter().find(|matter| is_done && !matches!(matter.topic, Topic::Unread(_)))
        {
            notice = format!("Marked as read, but this is not settled: {}.", matter.topic.title());
        }
        let go = ((is_done || was_open) && !is_open)
            .then(|| queue.next_left(now).map_or(".".into(), |next| queue.address(next, decided)));
        Ok(Reply { go, notice, ..Reply::default() })
    }

    /// Takes back the form's `action`, which for an undo is to redo. With `go`, shows where that was.
    pub fn undo(&self, fields: Fields) -> anyhow::Result<Reply> {
        let lock = self.exam.lock_decisions()?;
        let desk = self.desk()?;
        let (results, decisions) = (&desk.decided().results, &desk.decided().decisions);
        let name = fields
            .get("action")
            .filter(|name| !name.is_empty())
            .context("there is nothing to take back")?;
        let new = decisions.undoing(name).context(OUTDATED)?;
        let entries = decisions.at_stake(name);
        let is_redo =
            decisions.named(name).all(|entry| matches!(entry.decision, Decision::Undo(_)));
        let what = entries.first().map(|entry| decisions.describe(entry)).unwrap_or_default();
        let whom = decisions.reach(name).map(|whom| format!(", for {whom}")).unwrap_or_default();
        let notice = format!("{}{whom}: {what}", if is_redo { "Redone" } else { "Undone" });
        let at = entries.iter().filter(|_| fields.contains_key("go")).find_map(|entry| {
            let (subject, _) = entry.about.as_ref()?;
            let problem = find_problem(results, &subject.problem).ok()?;
            Some(AnswerAt { student: desk.session.place_of(subject.student.as_ref()?)?, problem })
        });
        self.record(desk, new, lock)?;
        let desk = self.desk()?;
        let position = at.and_then(|at| desk.queue.position_of(at));
        let go = position.map(|position| desk.queue.address(position, desk.decided()));
        Ok(Reply { go, notice, ..Reply::default() })
    }

    pub fn find(&self, fields: Fields) -> anyhow::Result<Reply> {
        let desk = self.desk()?;
        let field = |name: &str| fields.get(name).map_or("", |typed| typed.trim());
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
        let texts: Vec<_> =
            (0..).map_while(|at| form.fields.get(&format!("file-{at}"))).cloned().collect();
        self.trial(&form.shown, |original| original.try_texts(&self.exam, texts))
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
        let lock = self.exam.lock_results()?;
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
        let answer = desk.queue.answer(shown.position(&desk)?).of(desk.decided());
        let original = Original::new(&desk.decided().results.exam, answer);
        drop(desk);
        // The pool's threads have the deep stacks that grading needs.
        Ok(Reply { html: Some(rayon::scope(|_| run(original))?), ..Reply::default() })
    }

    /// Saves the decisions and, if they change which file counts, grades the class again.
    fn record(
        &self,
        mut desk: MutexGuard<Desk>,
        new: Vec<Decision>,
        lock: std::fs::File,
    ) -> anyhow::Result<()> {
        let is_choice = |decision: &Decision| matches!(decision, Decision::FileChoice(_));
        let regrades = new.iter().any(|decision| match decision {
            Decision::Undo(undo) => {
                desk.decided().decisions.at_stake(&undo.of).iter().any(|entry| is_choice(entry))
            }
            _ => is_choice(decision),
        });
        desk.record(&self.exam, new, &lock)?;
        drop((desk, lock));
        // Only a server that is stopping has nobody to tell.
        let _ = self.decided.send(());
        if regrades {
            self.regrade().context("the choice of file is saved, but the class was not graded")?;
        }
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
