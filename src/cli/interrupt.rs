//! Tidying up on Ctrl-C. Students' programs need none: their helpers end them when the judge goes.

use std::path::PathBuf;

use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};
use signal_hook::iterator::Signals;

use crate::cluster::slurm::Submitted;

/// On a signal, cancels the Slurm job and removes the folder, then dies of that signal.
pub fn watch(temporary: Option<PathBuf>, submitted: Submitted) -> std::io::Result<()> {
    let mut signals = Signals::new([SIGINT, SIGTERM].into_iter().chain(hang_up_unless_ignored()))?;
    std::thread::spawn(move || {
        let Some(signal) = signals.forever().next() else { return };
        submitted.cancel();
        if let Some(folder) = temporary {
            let _ = std::fs::remove_dir_all(folder);
        }
        let _ = signal_hook::low_level::emulate_default_handler(signal);
    });
    Ok(())
}

/// Under `nohup`, which leaves no terminal to write to, a hang-up must stay ignored.
fn hang_up_unless_ignored() -> Option<i32> {
    std::io::IsTerminal::is_terminal(&std::io::stdout()).then_some(SIGHUP)
}
