//! Giving students their own deadline, which may be long before there are results.

use anyhow::{Context, ensure};

use super::deciding::Change;
use super::folder::Exam;
use super::lookup::find_among;
use crate::config::Moment;
use crate::decide::{Decision, Extension, Signature};
use crate::handin::Inbox;
use crate::model::{Student, clock};

impl Exam {
    /// Returns the students' ids and, once the class is graded, what became of the grades.
    pub fn extend(
        &self,
        students: &[String],
        until: Moment,
        reason: &str,
    ) -> anyhow::Result<(Vec<String>, Option<Change>)> {
        let usual =
            self.config.course.deadline.context("judge.toml has no `deadline` to extend")?;
        ensure!(!reason.trim().is_empty(), "the reason must not be empty");
        ensure!(until.0 >= usual, "that is before everybody's deadline, {}", clock(usual));
        let class = self.known_students()?;
        if class.is_empty() {
            self.observer.note("the class is not known yet, so each name is taken for an id");
        }
        let id_of = |name: &String| match class.is_empty() {
            true => Ok(name.clone()),
            false => find_among(&class, name).map(|student| student.id.clone()),
        };
        let ids = students.iter().map(id_of).collect::<anyhow::Result<Vec<_>>>()?;
        let extension = |student: &String| {
            let (student, reason, signature) =
                (student.clone(), reason.into(), Signature::default());
            Decision::Extension(Extension { student, until, reason, signature })
        };
        let new = ids.iter().map(extension).collect();
        Ok((ids, self.decide_at_any_time(|decisions| self.record(new, decisions))?))
    }

    /// Those whom the online judge has served, and those who were graded.
    fn known_students(&self) -> anyhow::Result<Vec<Student>> {
        let mut names = Inbox::names(&self.usual_hand_ins())?;
        let graded = self.results_folder().grades().into_iter().flat_map(|grades| grades.students);
        names.extend(graded.map(|student| (student.id, student.name)));
        Ok(names.into_iter().map(|(id, name)| Student { id, name, ..Student::default() }).collect())
    }
}
