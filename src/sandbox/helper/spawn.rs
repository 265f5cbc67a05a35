//! Starts a job's process, confined, in the time of one `vfork`.

use std::convert::Infallible;
use std::ffi::{CString, c_char, c_int, c_void};
use std::io::{self, Write};
use std::mem::MaybeUninit;
use std::os::fd::{AsFd, AsRawFd, BorrowedFd, FromRawFd, OwnedFd};

use rustix::process::{Pid, Resource, Rlimit, getpid, getppid, getrlimit, setrlimit};
use rustix::thread::{CapabilitySet, CapabilitySets};

use super::filter::Rule;
use super::streams::Streams;
use super::{Helper, Step, calls, checked, filter, landlock, policy, tree};
use crate::model::{Limits, Size};
use crate::sandbox::wire::Care;
use crate::sandbox::{Job, Mode};

pub struct Child {
    pub pid: Pid,
    /// Readable once the process has exited.
    pub exit: OwnedFd,
    /// Where its paused calls arrive.
    pub listener: Option<OwnedFd>,
}

/// What the child reads and writes in the helper's memory, until it executes the program.
struct Launch<'a> {
    helper: &'a Helper<'a>,
    job: &'a Job,
    care: Care,
    streams: &'a Streams,
    more_files: &'a [OwnedFd],
    program: CString,
    arguments: Vec<*const c_char>,
    environment: Vec<*const c_char>,
    listener: Option<OwnedFd>,
    error: Option<io::Error>,
}

/// The program gets `more_files` as descriptors 3 and up.
pub fn start(
    helper: &Helper,
    job: &Job,
    care: Care,
    streams: &Streams,
    more_files: &[OwnedFd],
) -> io::Result<Child> {
    // A program's peak memory starts from its parent's, which a large job may have raised.
    if let Some(mut reset) = helper.peak_reset.as_ref() {
        reset.write_all(b"5")?;
    }
    let home = helper.folder.root.display();
    let fixed = [
        "PATH=/usr/local/bin:/usr/bin:/bin".to_owned(),
        "LANG=C.UTF-8".to_owned(),
        // OpenSSL gives up on settings that are there but unreadable, and takes Node with it.
        "OPENSSL_CONF=/dev/null".to_owned(),
        // Keeps line editors from drawing on a terminal.
        "TERM=dumb".to_owned(),
        // A build may ask for the sanitizer, whose search for leaks needs ptrace and would abort.
        "LSAN_OPTIONS=detect_leaks=0".to_owned(),
        format!("HOME={home}"),
        format!("TMPDIR={home}"),
    ];
    let name = |setting: &'_ String| setting.split('=').next().map(str::to_owned);
    let kept = fixed.iter().filter(|f| job.environment.iter().all(|own| name(own) != name(f)));
    let (program, rest) = job.command.split_first().ok_or(io::ErrorKind::InvalidInput)?;
    // A runtime or a shell may find its own files by its name.
    let called = job.called.as_ref().filter(|_| program.starts_with("./")).unwrap_or(program);
    let (_arguments, arguments) = c_strings(std::iter::once(called).chain(rest))?;
    let (_environment, environment) = c_strings(kept.chain(&job.environment))?;
    let mut launch = Launch {
        helper,
        job,
        care,
        streams,
        more_files,
        program: CString::new(program.as_str())?,
        arguments,
        environment,
        listener: None,
        error: None,
    };

    let mut stack = [MaybeUninit::<u128>::uninit(); 8 << 10];
    let top = stack.as_mut_ptr_range().end;
    // Files are shared at first so that the listener, which the child makes, is the helper's too.
    let flags = libc::CLONE_VM | libc::CLONE_VFORK | libc::CLONE_FILES | libc::CLONE_PIDFD;
    let mut pidfd: c_int = -1;
    // SAFETY: the helper's only thread is suspended until the child executes or exits, so the
    // child alone uses `launch`, `stack` and the allocator.
    let pid = unsafe {
        libc::clone(
            run_child,
            top.cast(),
            flags | libc::SIGCHLD,
            (&raw mut launch).cast(),
            &mut pidfd,
        )
    };
    let pid = checked(pid).step("starting a process")?;
    // SAFETY: a successful `clone` stored a new descriptor there, and returned a positive id.
    let (exit, pid) = unsafe { (OwnedFd::from_raw_fd(pidfd), Pid::from_raw_unchecked(pid)) };
    launch.listener.iter().for_each(|listener| calls::hand_over_quickly(listener.as_fd()));
    match launch.error {
        None => Ok(Child { pid, exit, listener: launch.listener }),
        Some(error) => {
            rustix::process::waitpid(Some(pid), rustix::process::WaitOptions::empty())?;
            Err(error)
        }
    }
}

/// The strings, and a null-terminated array of pointers into them.
fn c_strings<'a>(
    texts: impl Iterator<Item = &'a String>,
) -> io::Result<(Vec<CString>, Vec<*const c_char>)> {
    let strings = texts.map(|text| CString::new(text.as_str())).collect::<Result<Vec<_>, _>>()?;
    let pointers = strings.iter().map(|text| text.as_ptr()).chain([std::ptr::null()]).collect();
    Ok((strings, pointers))
}

extern "C" fn run_child(launch: *mut c_void) -> c_int {
    // SAFETY: `start` passes its `Launch` and does not run until this process is done with it.
    let launch = unsafe { &mut *launch.cast::<Launch>() };
    let Err(error) = launch.execute();
    launch.error = Some(error);
    127
}

impl Launch<'_> {
    fn execute(&mut self) -> io::Result<Infallible> {
        let Self { helper, job, care, streams, more_files, .. } = *self;
        rustix::process::setpgid(None, None)?;
        std::env::set_current_dir(&helper.folder.work)?;
        let processes = match helper.mode {
            // The helper is one of the namespace's processes too.
            Mode::Full => u64::from(job.limits.processes) + 1,
            // Outside a namespace all of the user's threads count, so this is only a backstop.
            _ => tree::threads_on_machine() + 4 * u64::from(job.limits.processes) + 1024,
        };
        if helper.mode != Mode::Full {
            rustix::process::set_parent_process_death_signal(Some(rustix::process::Signal::KILL))?;
        }
        let [stdin, stdout, stderr] = streams.program_ends();
        let mut rules = Vec::new();
        if helper.mode == Mode::Fallback {
            rules = confine_without_namespaces(helper, job.at_terminal.then_some(stdin))?;
        }
        let paused = calls::rules(helper, job, care, getpid().as_raw_pid());
        if !paused.is_empty() {
            rules.extend(paused);
            let listener = filter::install_with_listener(&rules);
            self.listener = Some(listener.step("observing file names")?);
        } else if !rules.is_empty() {
            filter::install(&rules).step("installing the seccomp filter")?;
        }

        // Also keeps back any file that the judge's own parent left open.
        let own_table = libc::CLOSE_RANGE_UNSHARE | libc::CLOSE_RANGE_CLOEXEC;
        // SAFETY: this copies the table of descriptors and closes none of them.
        checked(unsafe { libc::syscall(libc::SYS_close_range, 3, u32::MAX, own_table) })?;
        rustix::stdio::dup2_stdin(stdin)?;
        rustix::stdio::dup2_stdout(stdout)?;
        rustix::stdio::dup2_stderr(stderr)?;
        for (file, number) in more_files.iter().zip(3..) {
            // SAFETY: the table is this process's own, and it is about to execute the program.
            checked(unsafe { libc::dup2(file.as_raw_fd(), number) })?;
        }
        set_limits(&job.limits, processes).step("setting limits")?;
        // In a conversation, whoever speaks last must not die of the other having left.
        let on_closed_pipe = if streams.is_conversation() { libc::SIG_IGN } else { libc::SIG_DFL };
        // SAFETY: neither disposition runs code; the arrays are null-terminated and point at
        // strings that `start` keeps alive.
        unsafe {
            libc::signal(libc::SIGPIPE, on_closed_pipe);
            libc::execve(self.program.as_ptr(), self.arguments.as_ptr(), self.environment.as_ptr());
        }
        Err(io::Error::last_os_error()).step(format_args!("starting {}", job.command.join(" ")))
    }
}

/// Returns the rules that are still to be installed.
fn confine_without_namespaces(
    helper: &Helper,
    terminal: Option<BorrowedFd>,
) -> io::Result<Vec<Rule>> {
    let none = CapabilitySet::empty();
    let sets = CapabilitySets { effective: none, permitted: none, inheritable: none };
    rustix::thread::set_capabilities(None, sets).step("dropping capabilities")?;
    landlock::restrict(&helper.visible, &helper.folder.root, terminal).step("applying Landlock")?;
    let mut rules = policy::without_namespaces(Pid::as_raw(getppid()));
    let scopes_signals = landlock::scopes_signals();
    if !scopes_signals {
        rules.extend(policy::no_indirect_signals());
    }
    if !helper.can_listen {
        rules.extend(policy::without_listener(getpid().as_raw_pid(), scopes_signals));
    }
    Ok(rules)
}

/// Memory and time are watched from outside, as these limits miss threads, children or runtimes.
fn set_limits(limits: &Limits, processes: u64) -> io::Result<()> {
    for (resource, wanted) in [
        (Resource::Core, 0),
        (Resource::Nofile, 1024),
        (Resource::Nproc, processes),
        // These two are a little above the watched limits, which must be passed first.
        (Resource::Stack, (limits.memory + Size::mib(16)).0),
        (Resource::Fsize, (limits.disk + Size::mib(1)).0),
        // In case the helper itself is killed.
        (Resource::Cpu, limits.cpu.as_secs() + 5),
    ] {
        let limit = Some(wanted.min(getrlimit(resource).maximum.unwrap_or(wanted)));
        setrlimit(resource, Rlimit { current: limit, maximum: limit })?;
    }
    // Runtimes reserve far more than they use, so the user's own caps are lifted as far as allowed.
    for resource in [Resource::As, Resource::Data] {
        let maximum = getrlimit(resource).maximum;
        setrlimit(resource, Rlimit { current: maximum, maximum })?;
    }
    Ok(())
}
