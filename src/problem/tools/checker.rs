//! A problem's own judge of outputs, called as the ICPC format or as testlib has it.

use super::Tool;
use crate::model::{Failure, Fault, File, text};
use crate::problem::Case;
use crate::problem::package::Package;
use crate::program::{Runnable, Workshop};
use crate::sandbox::{Exit, Job, Outcome};

/// The share of the case's points that an output earns, or why it is wrong.
pub type Ruling = Result<f64, Failure>;

/// A score that was printed with six digits may pass the most by this share of it.
const ROUNDING: f64 = 1e-5;

pub struct Checker<'a> {
    /// All must accept.
    tools: Vec<Tool<'a>>,
    testlib: bool,
}

impl<'a> Checker<'a> {
    pub fn of(package: &'a Package, testlib: bool, workshop: &'a Workshop<'a>) -> Option<Self> {
        let tools: Vec<_> =
            package.checkers.iter().map(|program| Tool::new(program, package, workshop)).collect();
        (!tools.is_empty()).then_some(Self { tools, testlib })
    }

    pub fn check(&self, case: &Case, output: &[u8]) -> Result<Ruling, Fault> {
        let mut credit = 1.0;
        for tool in &self.tools {
            let outcome = tool.workshop.run(tool.runnable()?, self.job(tool, case, output)?)?;
            match self.read(tool, case, &outcome)? {
                Ok(earned) => credit = earned.min(credit),
                rejected => return Ok(rejected),
            }
        }
        Ok(Ok(credit))
    }

    /// The other side of an interactive problem's conversation.
    pub fn interactor(&self, case: &Case) -> Result<(&Runnable<'a>, Job), Fault> {
        Ok((self.tools[0].runnable()?, self.job(&self.tools[0], case, b"")?))
    }

    pub fn interactor_ruling(&self, case: &Case, outcome: &Outcome) -> Result<Ruling, Fault> {
        self.read(&self.tools[0], case, outcome)
    }

    fn job(&self, tool: &Tool, case: &Case, output: &[u8]) -> Result<Job, Fault> {
        let mut files =
            vec![File::new("case.in", &*case.input), File::new("case.ans", &*case.answer)];
        if self.testlib {
            files.push(File::new("case.out", output));
            return tool.job(&["case.in", "case.out", "case.ans"].map(String::from), files, b"");
        }
        files.push(File::new("feedback/.keep", ""));
        let paths = ["case.in", "case.ans", "feedback/"].map(String::from);
        tool.job(&[&paths[..], &case.settings.checker_arguments].concat(), files, output)
    }

    fn read(&self, tool: &Tool, case: &Case, outcome: &Outcome) -> Result<Ruling, Fault> {
        let broken = |what: String| Fault(format!("the checker failed on {}: {what}", case.name));
        let feedback = |name: &str| {
            let file = outcome
                .written
                .iter()
                .find(|file| file.path.strip_prefix("feedback/") == Some(name));
            file.map(|file| file.text().trim().to_owned())
        };
        let stderr = text::decode(&outcome.stderr);
        let share = |text: &str, most: f64| {
            let legal = 0.0..=most * (1.0 + ROUNDING);
            let score = text.parse::<f64>().ok().filter(|score| legal.contains(score));
            let score = score.ok_or_else(|| {
                broken(format!("it gave the score {text}, where the most is {most}"))
            })?;
            Ok(Ok(if most > 0.0 && most.is_finite() { (score / most).min(1.0) } else { 1.0 }))
        };
        let scores = (feedback("score.txt"), feedback("score_multiplier.txt"));
        match (
            self.testlib,
            outcome.stop.map_or(Some(outcome.exit), |_| None),
            scores,
            case.settings.worth,
        ) {
            (true, Some(Exit::Code(0)), ..) | (false, Some(Exit::Code(42)), (None, None), _) => {
                Ok(Ok(1.0))
            }
            (true, Some(Exit::Code(1 | 2 | 4 | 8)), ..)
            | (false, Some(Exit::Code(43)), (_, None), _) => {
                let said = feedback("judgemessage.txt").or(feedback("teammessage.txt"));
                let said =
                    text::head(said.as_deref().unwrap_or(stderr.trim()), 1, 200).replace('\n', " ");
                let summary = format!("the checker rejected it: {said}")
                    .trim_end_matches([' ', ':'])
                    .to_owned();
                Ok(Err(Failure { summary, detail: String::new() }))
            }
            (true, Some(Exit::Code(7)), _, worth) => {
                share(stderr.split_whitespace().nth(1).unwrap_or(""), worth.unwrap_or(1.0))
            }
            (false, Some(Exit::Code(42)), (Some(score), None), Some(worth)) => share(&score, worth),
            (false, Some(Exit::Code(42)), (None, Some(multiplier)), Some(_)) => {
                share(&multiplier, 1.0)
            }
            (false, Some(Exit::Code(42 | 43)), ..) => {
                Err(broken("it wrote a score that this case cannot have".into()))
            }
            _ if self.testlib => Err(broken(tool.complaint(outcome))),
            _ => Err(broken(format!("{}\n(42 accepts and 43 rejects)", tool.complaint(outcome)))),
        }
    }
}
