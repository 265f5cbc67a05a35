//! Does a grading's shards as a Slurm job array.

use std::io::Write;
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use super::folder::Exam;
use crate::cluster::slurm;
use crate::store::Store;

pub fn run_on_slurm(
    exam: &Exam,
    store: &Store,
    hand_ins: &[PathBuf],
    students: usize,
) -> anyhow::Result<()> {
    let (config, judging) = (&exam.config, exam.judging);
    let absolute = |path: &Path| std::path::absolute(path).map(|path| path.display().to_string());
    let mut command = vec![absolute(&std::env::current_exe()?)?, "grade".into()];
    for path in hand_ins {
        command.push(absolute(path)?);
    }
    command.extend(
        exam.file.iter().flat_map(|file| absolute(file)).map(|file| format!("--config={file}")),
    );
    let folder = store.log_folder()?;
    let mut seed = NamedTempFile::with_prefix_in("seed-", folder.path())?;
    write!(seed, "{}", config.seed)?;
    seed.as_file().sync_all()?;
    command.push(format!("--seed-file={}", absolute(seed.path())?));
    command.extend(exam.mode.map(|mode| format!("--sandbox={mode}")));
    command.extend(judging.strict.then(|| "--strict".into()));
    command.extend(judging.fixes.then(|| "--fixes".into()));
    command.extend(judging.no_speed_ups.then(|| "--no-speed-ups".into()));

    let tasks = students.min(config.slurm.tasks.0 as usize);
    let array = slurm::Array {
        command,
        tasks,
        options: &config.slurm.options,
        folder: folder.path().into(),
    };
    let lost = array.run(&exam.submitted, &*exam.observer.progress())?;
    if !lost.is_empty() {
        let logs = folder.keep();
        exam.observer.warn(&format!(
            "Slurm tasks {lost:?} did not finish, so their rest is done here. Logs: {}",
            logs.display()
        ));
    }
    Ok(())
}
