//! A problem's own judge of outputs, called as the ICPC format or as testlib has it.

use super::Tool;
use super::testlib::{self, Ending};
use crate::case::Case;
use crate::model::{Failure, Fault, File, text};
use crate::package::Package;
use crate::program::{Machine, Runnable, Runner};
use crate::sandbox::{Exit, Job, Outcome};

/// The share of the case's points that an output earns, or why it is wrong.
pub type Checked = Result<f64, Failure>;

/// A score that was printed with six digits may pass the most by this share of it.
const ROUNDING: f64 = 1e-5;

/// What a testlib checker reads, and a testlib interactor writes as `tout`.
const OUTPUT: &str = "case.out";

pub struct Checker<'a> {
    /// All must accept. An interactor comes first.
    tools: Vec<Tool<'a>>,
    testlib: bool,
}

impl<'a> Checker<'a> {
    pub fn of(package: &'a Package, testlib: bool, machine: &'a Machine<'a>) -> Option<Self> {
        let tools: Vec<_> =
            package.checkers.iter().map(|program| Tool::new(program, package, machine)).collect();
        (!tools.is_empty()).then_some(Self { tools, testlib })
    }

    pub fn check(&self, case: &Case, output: &[u8]) -> Result<Checked, Fault> {
        self.check_with(&self.tools, case, output)
    }

    /// The other side of an interactive problem's conversation.
    pub fn interactor(&self, case: &Case) -> Result<(&Runnable<'a>, Job), Fault> {
        Ok((self.tools[0].runnable()?, self.job(&self.tools[0], case, b"")?))
    }

    /// A testlib interactor that accepts leaves the last word to the checker, if there is one.
    pub fn interactor_ruling(&self, case: &Case, outcome: &Outcome) -> Result<Checked, Fault> {
        let (interactor, checkers) = (&self.tools[0], &self.tools[1..]);
        let credit = match self.read(interactor, case, outcome)? {
            Ok(credit) => credit,
            rejected => return Ok(rejected),
        };
        let written = outcome.written.iter().find(|file| file.path == OUTPUT);
        let output = written.map_or(&[][..], |file| &file.bytes);
        if self.testlib && checkers.is_empty() && !output.is_empty() {
            return Err(broken(
                case,
                "the interactor wrote its output file, and no checker reads it",
            ));
        }
        Ok(self.check_with(checkers, case, output)?.map(|earned| earned.min(credit)))
    }

    fn check_with(&self, tools: &[Tool], case: &Case, output: &[u8]) -> Result<Checked, Fault> {
        let mut credit = 1.0;
        for tool in tools {
            let outcome = tool.machine.run(tool.runnable()?, self.job(tool, case, output)?)?;
            match self.read(tool, case, &outcome)? {
                Ok(earned) => credit = earned.min(credit),
                rejected => return Ok(rejected),
            }
        }
        Ok(Ok(credit))
    }

    fn job(&self, tool: &Tool, case: &Case, output: &[u8]) -> Result<Job, Fault> {
        let answer = case.expected.answer().unwrap_or_default();
        let mut files = vec![case.input.stdin.file("case.in"), answer.file("case.ans")];
        if self.testlib {
            files.push(File::new(OUTPUT, output));
            return tool.job(&["case.in", OUTPUT, "case.ans"].map(String::from), files, b"");
        }
        files.push(File::new("feedback/.keep", ""));
        let paths = ["case.in", "case.ans", "feedback/"].map(String::from);
        tool.job(&[&paths[..], &case.settings.checker_arguments].concat(), files, output)
    }

    fn read(&self, tool: &Tool, case: &Case, outcome: &Outcome) -> Result<Checked, Fault> {
        if self.testlib {
            read_testlib(tool, case, outcome)
        } else {
            read_icpc(tool, case, outcome)
        }
    }
}

fn read_testlib(tool: &Tool, case: &Case, outcome: &Outcome) -> Result<Checked, Fault> {
    let wrong = || Err(rejection(testlib::comment(&text::decode(&outcome.stderr))));
    match testlib::ending(outcome) {
        Ending::Right => Ok(Ok(1.0)),
        Ending::Wrong => Ok(wrong()),
        Ending::Points(points) => {
            let share = share(case, &points, case.settings.worth.unwrap_or(1.0))?;
            Ok(if share > 0.0 { Ok(share) } else { wrong() })
        }
        Ending::Partial(n) => {
            Err(broken(case, &format!("`_pc({n})` has no agreed worth. Award points with `quitp`")))
        }
        Ending::Broken => Err(broken(case, &tool.complaint(outcome))),
    }
}

fn read_icpc(tool: &Tool, case: &Case, outcome: &Outcome) -> Result<Checked, Fault> {
    let feedback = |name: &str| {
        let is_it = |file: &&File| file.path.strip_prefix("feedback/") == Some(name);
        outcome.written.iter().find(is_it).map(|file| file.text().trim().to_owned())
    };
    let exit = outcome.stop.is_none().then_some(outcome.exit);
    match (exit, feedback("score.txt"), feedback("score_multiplier.txt"), case.settings.worth) {
        (Some(Exit::Code(42)), None, None, _) => Ok(Ok(1.0)),
        (Some(Exit::Code(42)), Some(score), None, Some(worth)) => {
            share(case, &score, worth).map(Ok)
        }
        (Some(Exit::Code(42)), None, Some(factor), Some(_)) => share(case, &factor, 1.0).map(Ok),
        (Some(Exit::Code(43)), _, None, _) => {
            let for_student = feedback("teammessage.txt").unwrap_or_default();
            let for_instructor = feedback("judgemessage.txt")
                .unwrap_or_else(|| text::decode(&outcome.stderr).trim().to_owned());
            let for_instructor = text::head(&for_instructor, 12, 1000);
            Ok(Err(Failure { for_instructor, ..rejection(&for_student) }))
        }
        (Some(Exit::Code(42 | 43)), ..) => {
            Err(broken(case, "it wrote a score that this case cannot have"))
        }
        _ => {
            Err(broken(case, &format!("{}\n(42 accepts and 43 rejects)", tool.complaint(outcome))))
        }
    }
}

fn share(case: &Case, score: &str, most: f64) -> Result<f64, Fault> {
    let legal = 0.0..=most * (1.0 + ROUNDING);
    match score.parse::<f64>().ok().filter(|score| legal.contains(score)) {
        Some(score) if most > 0.0 && most.is_finite() => Ok((score / most).min(1.0)),
        Some(_) => Ok(1.0),
        None => Err(broken(case, &format!("it gave the score {score}, where the most is {most}"))),
    }
}

fn rejection(message: &str) -> Failure {
    let (first, rest) = message.split_once('\n').unwrap_or((message, ""));
    let summary = format!("the checker rejected it: {}", text::head(first, 1, 200));
    Failure::new(summary.trim_end_matches([' ', ':']), text::head(rest, 12, 1000))
}

fn broken(case: &Case, what: &str) -> Fault {
    Fault::Problem(format!("the checker failed on {}: {what}", case.name))
}
