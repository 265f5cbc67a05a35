//! Gradescope's export has a numbered folder for each submission, and one file that says whose.

use std::collections::BTreeMap;
use std::io::Read;

use serde::Deserialize;

use super::submitter::Submitter;
use super::upload::Date;
use crate::archive::Error;
use crate::config::Moment;
use crate::model::Origin;

pub const METADATA: &str = "submission_metadata.yml";

/// By the name of each submission's folder.
#[derive(Default, Deserialize)]
pub struct Metadata(BTreeMap<String, Submission>);

#[derive(Deserialize)]
struct Submission {
    #[serde(rename = ":submitters", alias = "submitters")]
    submitters: Vec<Member>,
    #[serde(rename = ":created_at", alias = "created_at")]
    created_at: Option<String>,
}

#[derive(Deserialize)]
struct Member {
    #[serde(rename = ":name", alias = "name")]
    name: Option<String>,
    #[serde(rename = ":sid", alias = "sid")]
    sid: Option<String>,
    #[serde(rename = ":email", alias = "email")]
    email: Option<String>,
}

impl Metadata {
    pub fn read(file: impl Read) -> Result<Self, Error> {
        // It holds the results of every run of an autograder, which pass the usual limits.
        let options = serde_saphyr::options! { budget: None, with_snippet: false };
        serde_saphyr::from_reader_with_options(file, options)
            .map_err(|error| Error::Io(error.to_string()).at(METADATA))
    }

    /// One student for each member of each submission, all with that submission's files.
    pub fn students(
        mut self,
        submissions: Vec<Submitter>,
        warnings: &mut Vec<String>,
    ) -> Vec<Submitter> {
        let mut students = Vec::new();
        for mut submission in submissions {
            let listed = self.0.remove(&submission.id);
            if let Some(time) = listed.as_ref().and_then(|listed| listed.created_at.as_ref()) {
                let date = time
                    .parse()
                    .map_or(Date::Illegible, |Moment(time)| Date::Instant(time.to_utc()));
                submission.uploads.iter_mut().for_each(|spooled| spooled.upload.date = date);
            }
            let members = listed.map(|listed| listed.submitters);
            match members.filter(|members| !members.is_empty()) {
                Some(members) => {
                    students.extend(members.into_iter().map(|member| member.of(&submission)))
                }
                None => {
                    warnings.push(format!("{METADATA} does not say whose {} is", submission.id));
                    students.push(submission);
                }
            }
        }
        for (folder, listed) in self.0 {
            let names: Vec<_> =
                listed.submitters.into_iter().filter_map(|member| member.name).collect();
            warnings.push(format!(
                "{folder} is not in the export, so not graded: {}",
                names.join("; ")
            ));
        }
        students
    }
}

impl Member {
    fn of(self, submission: &Submitter) -> Submitter {
        let stated =
            |text: Option<String>| Some(text?.trim().to_owned()).filter(|text| !text.is_empty());
        let (sid, email) = (stated(self.sid), stated(self.email));
        let id = sid.clone().or(email.clone()).unwrap_or(submission.id.clone());
        let mut student = submission.clone();
        student.origin = Origin { id: sid.unwrap_or_default(), email, ..student.origin };
        student.name = stated(self.name).unwrap_or(id.clone());
        student.id = id;
        student
    }
}
