//! The accepted solution, whose runs say what is expected wherever a case does not.

use std::sync::OnceLock;
use std::time::Duration;

use crate::case::{Case, Content, ExitStatus, Expected, Input, Printed, Settings};
use crate::compare::{Transcript, Wording};
use crate::model::{Fault, text};
use crate::package::{Error, Tool};
use crate::program::{Runnable, Runner};
use crate::question::{Bench, Context, SharedQuestion, is_uncaught, mark_as_repeat};
use crate::sandbox::{Exit, Job, Outcome, can_be_typed};

/// At a terminal it gets this many times as long as it needed without one.
const PATIENCE: u64 = 4;

pub struct Solution<'a> {
    question: SharedQuestion<'a>,
    /// The first that builds is used.
    programs: Vec<Tool<'a>>,
    wording: OnceLock<Option<Wording>>,
}

impl<'a> Solution<'a> {
    pub fn of(question: &SharedQuestion<'a>) -> Option<Self> {
        let Context { package, machine, .. } = question.context();
        let accepted = package.examples.iter().filter(|example| example.folder == "accepted");
        let programs: Vec<_> = (accepted
            .filter(|example| example.program.can_run(machine.languages)))
        .map(|example| {
            let (question, source) = (question.clone(), question.example(example));
            let tool = Tool::new(&example.program, package, machine);
            tool.built_by(source, move |source| question.compile_solution(source))
        })
        .collect();
        (!programs.is_empty()).then(|| Self {
            question: question.clone(),
            programs,
            wording: OnceLock::new(),
        })
    }

    /// The text that it has to print from.
    pub fn wording(&self) -> Option<&Wording> {
        let read = || {
            let recipe = &self.program().runnable().ok()?.recipe;
            Some(Wording::of(recipe.sources.iter().flat_map(|file| recipe.language.strings(file))))
        };
        self.wording.get_or_init(read).as_ref()
    }

    /// `repeat` is how often it has been asked this before.
    pub fn expected(
        &self,
        input: &Input,
        settings: &Settings,
        repeat: u32,
    ) -> Result<Expected, Error> {
        let run = self.run(input, |job, program| mark_as_repeat(job, program, repeat))?;
        Ok(self.expected_from(input, settings, &run))
    }

    /// Its run at a terminal, if it gives the case's answer and behaves alike there.
    pub fn transcript(&self, Case { input, expected, settings, .. }: &Case) -> Option<Transcript> {
        let piped = can_be_typed(input.text()).then(|| self.run(input, |_, _| ()).ok())??;
        let printed = text::decode(&piped.stdout);
        if matches!(input.stdin, Content::Bytes(_))
            || settings.rule.difference(expected.output(), &printed).is_some()
        {
            return None;
        }
        let time = piped.usage.cpu.as_secs().saturating_add(1).next_power_of_two() * PATIENCE;
        let at_terminal = |job: &mut Job, _: &Runnable| {
            (job.at_terminal, job.limits) = (true, job.limits.with_time(Duration::from_secs(time)));
        };
        let typed = self.run(input, at_terminal).ok().filter(|typed| typed.exit == piped.exit)?;
        let run = Transcript::with_waits(&typed.stdout, &typed.waits, input.text().lines().count());
        run.is_part_of(&Transcript::of(&printed)).then_some(run)
    }

    fn expected_from(&self, input: &Input, settings: &Settings, run: &Outcome) -> Expected {
        let mut expected = self.question.expected_from(input, self.question.effects(run));
        if let Some(Printed::Whole(output @ Content::Text(_))) = &mut expected.stdout {
            *output = Content::saved(output.bytes()).as_answer(&settings.rule);
        }
        let has_failed = !run.succeeded() && input.call.is_none();
        Expected { status: has_failed.then_some(ExitStatus::Failure), ..expected }
    }

    fn program(&self) -> &Tool<'a> {
        self.programs.iter().find(|tool| tool.runnable().is_ok()).unwrap_or(&self.programs[0])
    }

    /// A run that ended by the solution's own choice. It runs as written first, as any program does.
    fn run(&self, input: &Input, adjust: impl Fn(&mut Job, &Runnable)) -> Result<Outcome, Error> {
        let tool = self.program();
        let attempt = |program: &Runnable| -> Result<Result<Outcome, String>, Fault> {
            let mut job = program.job(tool.limits());
            job.command.extend_from_slice(&input.args);
            job.files.extend(input.placed_files());
            self.question.give(&mut job, program, input);
            adjust(&mut job, program);
            let run = tool.machine.run(program, job)?;
            let has_chosen = match input.call {
                Some(_) => self.question.effects(&run).returned.is_some(),
                None => matches!(run.exit, Exit::Code(_)) && !is_uncaught(&run),
            };
            let is_sound = run.succeeded() || run.stop.is_none() && has_chosen;
            Ok(if is_sound { Ok(run) } else { Err(tool.complaint(&run)) })
        };
        let entrant = self.question.entrant(tool.runnable()?.clone());
        let complaint = match attempt(&entrant.program)? {
            Ok(run) => return Ok(run),
            Err(complaint) => complaint,
        };
        let (program, runner, limits) = (&entrant.program, tool.machine, tool.limits());
        let bench = Bench { program, runner, limits, hurries: false, repeat: 0 };
        for copy in entrant.copies(bench)? {
            if let Ok(run) = attempt(&copy.entrant.program)? {
                return Ok(run);
            }
        }
        Err(Error::Exam(complaint))
    }
}
