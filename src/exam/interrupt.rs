//! Tidying up on Ctrl-C. Students' programs need none: their helpers end them when the judge goes.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};
use signal_hook::iterator::Signals;

use crate::cluster::slurm::Submitted;
use crate::store::Store;

/// What the latest machine would leave behind. One process may start many, one after another.
static LEFTOVERS: Mutex<Option<Leftovers>> = Mutex::new(None);

struct Leftovers {
    submitted: Submitted,
    drafts: Drafts,
    temporary: Option<PathBuf>,
}

/// On a signal, cancels the Slurm job and removes what is half made, then dies of that signal.
pub fn watch(store: &Store, submitted: Submitted) -> std::io::Result<()> {
    let temporary = store.temporary_folder().map(Path::to_owned);
    let drafts = Drafts::claim(store.shared_folder())?;
    let leftovers = || LEFTOVERS.lock().unwrap_or_else(PoisonError::into_inner);
    if leftovers().replace(Leftovers { submitted, drafts, temporary }).is_some() {
        return Ok(());
    }
    let mut signals = Signals::new([SIGINT, SIGTERM].into_iter().chain(hang_up_unless_ignored()))?;
    std::thread::spawn(move || {
        let Some(signal) = signals.forever().next() else { return };
        if let Some(Leftovers { submitted, drafts, temporary }) = &*leftovers() {
            submitted.cancel();
            drafts.sweep();
            if let Some(folder) = temporary {
                let _ = fs::remove_dir_all(folder);
            }
        }
        let _ = signal_hook::low_level::emulate_default_handler(signal);
    });
    Ok(())
}

/// The unfinished folders in a cache's shared folder. Every judge that may add one holds a shared lock.
struct Drafts {
    shared_folder: PathBuf,
    lock: fs::File,
}

impl Drafts {
    /// Also removes those of a judge that was killed outright.
    fn claim(shared_folder: PathBuf) -> std::io::Result<Self> {
        let drafts = Self { lock: fs::File::open(&shared_folder)?, shared_folder };
        drafts.sweep();
        // Some network disks have no locks, and then nothing is ever swept.
        let _ = drafts.lock.lock_shared();
        Ok(drafts)
    }

    /// Removes them all, unless another judge is at work.
    fn sweep(&self) {
        if self.lock.try_lock().is_err() {
            return;
        }
        for entry in self.shared_folder.read_dir().into_iter().flatten().flatten() {
            if entry.file_name().to_string_lossy().starts_with(".tmp") {
                let _ = fs::remove_dir_all(entry.path());
            }
        }
    }
}

/// Under `nohup`, which leaves no terminal to write to, a hang-up must stay ignored.
fn hang_up_unless_ignored() -> Option<i32> {
    std::io::IsTerminal::is_terminal(&std::io::stdout()).then_some(SIGHUP)
}
