//! Runs the shards as a Slurm job array, through `sbatch`, `squeue` and `scancel`.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use crate::grade::Progress;
use crate::model::Fault;

/// Lost tasks are submitted once more. What is lost again is left to the machine that asked.
const ROUNDS: usize = 2;

/// Polls slow down from the first interval to the second, to spare a busy controller.
const POLL: [Duration; 2] = [Duration::from_millis(500), Duration::from_secs(10)];

/// How many polls in a row the controller may leave unanswered.
const PATIENCE: usize = 30;

/// The most that `--jobs` takes.
const MOST_JOBS: usize = 256;

pub struct Array<'a> {
    /// The grading to share out, to which `--shard` is added.
    pub command: Vec<String>,
    pub tasks: usize,
    pub options: &'a [String],
    /// On the shared disk: for the tasks' script, logs and marks of completion.
    pub folder: PathBuf,
}

/// The job that is in the queue, if any, for whoever must cancel it.
#[derive(Default, Clone)]
pub struct Submitted(Arc<Mutex<Option<String>>>);

impl Submitted {
    pub fn cancel(&self) {
        if let Some(job) = self.job().take() {
            let _ = ask(unfiltered("scancel").arg(job));
        }
    }

    fn job(&self) -> MutexGuard<'_, Option<String>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Array<'_> {
    /// Returns the tasks that never finished.
    pub fn run(&self, submitted: &Submitted, progress: &dyn Progress) -> Result<Vec<usize>, Fault> {
        let script = self
            .write_script()
            .map_err(Fault::during(format!("writing in {}", self.folder.display())))?;
        let mut left: Vec<_> = (1..=self.tasks).collect();
        progress.begin("Slurm tasks", self.tasks);
        for _ in 0..ROUNDS {
            if left.is_empty() {
                break;
            }
            // Held while submitting, so that an interrupt cannot miss the new job.
            let mut current = submitted.job();
            let job = current.insert(self.submit(&script, &left)?).clone();
            drop(current);
            self.follow(&job, &mut left, progress).inspect_err(|_| submitted.cancel())?;
        }
        Ok(left)
    }

    fn write_script(&self) -> std::io::Result<PathBuf> {
        let quote =
            |word: &str| shlex::try_quote(word).map(String::from).map_err(std::io::Error::other);
        let command =
            self.command.iter().map(|word| quote(word)).collect::<Result<Vec<_>, _>>()?.join(" ");
        let (folder, tasks) = (quote(&self.folder.to_string_lossy())?, self.tasks);
        // Without `--cpus-per-task`, a task may still be given a whole node.
        let script = format!(
            r#"#!/bin/sh
cpus=${{SLURM_CPUS_PER_TASK:-${{SLURM_CPUS_ON_NODE:-1}}}}
{command} --shard "$SLURM_ARRAY_TASK_ID/{tasks}" --jobs $((cpus < {MOST_JOBS} ? cpus : {MOST_JOBS})) &&
  touch {folder}/"$SLURM_ARRAY_TASK_ID.done"
"#
        );
        let path = self.folder.join("shard.sh");
        fs::write(&path, script).map(|()| path)
    }

    fn submit(&self, script: &Path, tasks: &[usize]) -> Result<String, Fault> {
        let tasks: Vec<_> = tasks.iter().map(usize::to_string).collect();
        let mut sbatch = Command::new("sbatch");
        sbatch.current_dir(&self.folder).args([
            "--parsable",
            "--job-name=judge",
            "--output=%A_%a.log",
        ]);
        let answer =
            ask(sbatch.args(self.options).arg(format!("--array={}", tasks.join(","))).arg(script))?;
        // The cluster's name may follow the id.
        Ok(answer.trim().split(';').next().unwrap_or_default().to_owned())
    }

    /// Waits until the job has left the queue, striking off the tasks that finish.
    fn follow(
        &self,
        job: &str,
        left: &mut Vec<usize>,
        progress: &dyn Progress,
    ) -> Result<(), Fault> {
        let (mut interval, mut unanswered) = (POLL[0], 0);
        loop {
            let is_over = match is_in_queue(job) {
                Err(fault) if unanswered == PATIENCE => return Err(fault),
                answer => {
                    unanswered = if answer.is_ok() { 0 } else { unanswered + 1 };
                    answer == Ok(false)
                }
            };
            left.extract_if(.., |task| self.folder.join(format!("{task}.done")).exists())
                .for_each(|_| progress.step());
            if is_over || left.is_empty() {
                return Ok(());
            }
            std::thread::sleep(interval);
            interval = interval.mul_f64(1.1).min(POLL[1]);
        }
    }
}

/// The command without the user's defaults, such as `SQUEUE_PARTITION`, which could hide the job.
fn unfiltered(name: &str) -> Command {
    let prefix = format!("{}_", name.to_uppercase());
    let mut command = Command::new(name);
    for (key, _) in
        std::env::vars_os().filter(|(key, _)| key.to_string_lossy().starts_with(&prefix))
    {
        command.env_remove(key);
    }
    command
}

fn is_in_queue(job: &str) -> Result<bool, Fault> {
    let mut squeue = unfiltered("squeue");
    match reply(squeue.args(["--all", "--noheader", "--format=%i", "--jobs", job]))? {
        Reply::Answer(queue) => Ok(!queue.trim().is_empty()),
        // Slurm forgets a job some time after its end.
        Reply::Refusal(why) if why.contains("Invalid job id") => Ok(false),
        Reply::Refusal(why) => Err(Fault::Machine(format!("squeue failed: {why}"))),
    }
}

/// What one of Slurm's commands printed.
enum Reply {
    Answer(String),
    Refusal(String),
}

fn ask(command: &mut Command) -> Result<String, Fault> {
    match reply(command)? {
        Reply::Answer(answer) => Ok(answer),
        Reply::Refusal(why) => {
            Err(Fault::Machine(format!("{} failed: {why}", command.get_program().display())))
        }
    }
}

fn reply(command: &mut Command) -> Result<Reply, Fault> {
    let step =
        format!("cannot run {}, which comes with slurm-client", command.get_program().display());
    let output = command.stdin(Stdio::null()).output().map_err(Fault::during(step))?;
    Ok(match output.status.success() {
        true => Reply::Answer(String::from_utf8_lossy(&output.stdout).into_owned()),
        false => Reply::Refusal(String::from_utf8_lossy(&output.stderr).trim().to_owned()),
    })
}
