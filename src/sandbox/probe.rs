//! Finds the strongest mode that works here, by running a job in it from start to finish.

use std::time::Duration;

use super::{Job, Mode, Options, Sandbox};
use crate::model::{Fault, File, Limits, Size};

const HOW_TO_GET_FULL: &str = "For the full mode, allow user namespaces: on Ubuntu, `sudo sysctl \
    kernel.apparmor_restrict_unprivileged_userns=0`; in a container, run the judge on the host.";

const WEAKER: &str = "Answers stay unreadable, the network blocked, and grades are the \
    same, but programs can learn whether a file exists and its size.";

impl Sandbox {
    pub fn start(options: &Options) -> Result<Self, Fault> {
        let probe = |mode| Self::unprobed(mode, options).probed();
        let Some(mode) = options.mode else {
            return probe(Mode::Full).or_else(|no_full| match probe(Mode::Fallback) {
                Ok(sandbox) => Ok(sandbox.warning(format!(
                    "using the fallback sandbox, as the full one fails here ({no_full}). \
                     {WEAKER} {HOW_TO_GET_FULL}"
                ))),
                Err(no_fallback) => Err(Fault::Machine(format!(
                    "no sandbox works on this machine (full: {no_full}; fallback: {no_fallback}). \
                     {HOW_TO_GET_FULL} To run programs unprotected, pass `--sandbox none`."
                ))),
            });
        };
        let sandbox =
            probe(mode).map_err(Fault::during(format!("the {mode} sandbox fails here")))?;
        Ok(match mode {
            Mode::None => sandbox.warning("no sandbox: programs can do all that you can".into()),
            _ => sandbox,
        })
    }

    fn probed(mut self) -> Result<Self, Fault> {
        let Err(cause) = self.try_a_job() else { return Ok(self) };
        self.can_observe = false;
        self.pool().idle.clear();
        self.try_a_job()?;
        Ok(self.warning(format!(
            "this machine does not show which files a program opens ({cause}), so programs \
             that name their own input file get no grade. Grade on another machine if any do."
        )))
    }

    fn try_a_job(&self) -> Result<(), Fault> {
        let limits = Limits {
            cpu: Duration::from_secs(5),
            wall: Duration::from_secs(20),
            memory: Size::mib(256),
            output: Size::mib(1),
            disk: Size::mib(1),
            processes: 8,
        };
        let script = File::new("probe", "#!/bin/sh\n[ -e absent ] || echo ready > reply\n");
        let job = Job { observe: true, ..Job::new(vec!["./probe".into()], vec![script], limits) };
        let outcome = self.run(&job)?;
        let observed = outcome.attempts.iter().any(|attempt| attempt.path == "absent");
        if outcome.written == [File::new("reply", "ready\n")] && observed == self.can_observe {
            return Ok(());
        }
        let stderr = String::from_utf8_lossy(&outcome.stderr);
        Err(Fault::Machine(format!("a trial program {} {}", outcome.exit, stderr.trim())))
    }

    fn warning(mut self, warning: String) -> Self {
        self.warnings.push(warning);
        self
    }
}
