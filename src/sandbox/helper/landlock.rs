//! The fallback mode's view of the file system.

use std::io;
use std::os::fd::BorrowedFd;
use std::path::{Path, PathBuf};

use landlock::{
    ABI, Access, AccessFs, CompatLevel, Compatible, PathBeneath, Ruleset, RulesetAttr,
    RulesetCreatedAttr, RulesetError, RulesetStatus, Scope, path_beneath_rules,
};

use super::namespaces::DEVICES;

const LATEST: ABI = ABI::V6;

/// The rest of `/proc` would show the judge's command line, which can hold the seed.
const MACHINE_FACTS: [&str; 9] = [
    "/proc/self",
    "/proc/loadavg",
    "/proc/uptime",
    "/proc/version",
    "/proc/sys/vm",
    "/proc/cpuinfo",
    "/proc/meminfo",
    "/proc/stat",
    "/sys/devices/system/cpu",
];

/// Whether Landlock can keep signals inside the sandbox, which it can from Linux 6.12.
pub fn scopes_signals() -> bool {
    Ruleset::default().set_compatibility(CompatLevel::HardRequirement).scope(Scope::Signal).is_ok()
}

/// Lets this process and its children read `visible`, change `scratch`, use `terminal`, and nothing else.
pub fn restrict(
    visible: &[PathBuf],
    scratch: &Path,
    terminal: Option<BorrowedFd>,
) -> io::Result<()> {
    match apply(visible, scratch, terminal).map_err(io::Error::other)? {
        RulesetStatus::NotEnforced => Err(io::Error::other("the kernel has no Landlock")),
        _ => Ok(()),
    }
}

fn apply(
    visible: &[PathBuf],
    scratch: &Path,
    terminal: Option<BorrowedFd>,
) -> Result<RulesetStatus, RulesetError> {
    // A rule on a link would open up wherever it leads.
    let readable = visible.iter().filter(|path| !path.is_symlink());
    let device = AccessFs::ReadFile | AccessFs::WriteFile | AccessFs::IoctlDev;
    let restriction = Ruleset::default()
        .handle_access(AccessFs::from_all(LATEST))?
        .scope(Scope::from_all(LATEST))?
        .create()?
        .add_rules(path_beneath_rules(readable, AccessFs::from_read(LATEST)))?
        .add_rules(path_beneath_rules(MACHINE_FACTS, AccessFs::from_read(LATEST)))?
        .add_rules(path_beneath_rules(DEVICES, device))?
        .add_rules(
            terminal.map(|terminal| Ok::<_, RulesetError>(PathBeneath::new(terminal, device))),
        )?
        .add_rules(path_beneath_rules([scratch], AccessFs::from_all(LATEST)))?
        .restrict_self()?;
    Ok(restriction.ruleset)
}
