//! The full mode: the helper becomes process 1 of a small read-only world with no network.

use std::fs;
use std::io::{self, Read, Write};
use std::os::fd::{AsRawFd, OwnedFd};
use std::os::unix::fs::symlink;
use std::path::{Path, PathBuf};

use rustix::fs::{FileType, Mode, OFlags};
use rustix::mount::{self, MountFlags, MountPropagationFlags, UnmountFlags};
use rustix::process::{Gid, Pid, Uid, WaitOptions, getegid, geteuid};

use super::{SHARED_FOLDER, Step, checked};

/// The one writable place.
pub const SCRATCH: &str = "/scratch";

/// Not 0, so that programs lose the helper's capabilities when they start.
const INNER_ID: u32 = 1000;
pub const NOBODY: u32 = 65534;

pub const DEVICES: [&str; 4] = ["/dev/null", "/dev/zero", "/dev/random", "/dev/urandom"];

const LINKS: [(&str, &str); 5] = [
    ("dev/fd", "/proc/self/fd"),
    ("dev/stdin", "/proc/self/fd/0"),
    ("dev/stdout", "/proc/self/fd/1"),
    ("dev/stderr", "/proc/self/fd/2"),
    ("dev/shm", SCRATCH),
];

/// Forks into new namespaces. Only the child returns successfully; the parent waits and exits.
pub fn enter() -> io::Result<()> {
    let flags = libc::CLONE_NEWUSER
        | libc::CLONE_NEWNS
        | libc::CLONE_NEWPID
        | libc::CLONE_NEWNET
        | libc::CLONE_NEWIPC
        | libc::CLONE_NEWUTS;
    let (mut mapped, mut announce) = io::pipe()?;
    // SAFETY: with no stack given this is a fork, and the process has one thread.
    let pid = unsafe { libc::syscall(libc::SYS_clone, flags | libc::SIGCHLD, 0, 0, 0, 0) };
    let Some(child) = Pid::from_raw(checked(pid).step("making a user namespace")? as i32) else {
        drop(announce);
        if mapped.read_exact(&mut [0]).is_err() {
            // The parent failed, and is telling the judge.
            std::process::exit(1);
        }
        return Ok(());
    };
    map_ids(child).step("mapping user ids")?;
    announce.write_all(&[1])?;
    rustix::process::waitpid(Some(child), WaitOptions::empty())?;
    std::process::exit(0)
}

fn map_ids(child: Pid) -> io::Result<()> {
    let write =
        |file, text: String| fs::write(format!("/proc/{}/{file}", child.as_raw_pid()), text);
    let map = |file, outer| write(file, format!("{INNER_ID} {outer} 1"));
    // The kernel never caps real root's processes, so root lends programs another id if it can.
    if geteuid().is_root() && map("uid_map", NOBODY).is_ok() {
        return map("gid_map", NOBODY);
    }
    write("setgroups", "deny".into())?;
    map("uid_map", geteuid().as_raw())?;
    map("gid_map", getegid().as_raw())
}

/// Replaces the root with one that holds only these paths, devices, `/proc` and the scratch.
pub fn furnish(visible: &[PathBuf], shared_folder: &Path) -> io::Result<()> {
    let private = MountPropagationFlags::PRIVATE | MountPropagationFlags::REC;
    mount::mount_change("/", private).step("making mounts private")?;

    // Opened under the judge's own id, which can enter a private home folder.
    let paths = visible.iter().map(PathBuf::as_path).chain(DEVICES.map(Path::new));
    let open = |path| rustix::fs::open(path, OFlags::PATH | OFlags::NOFOLLOW, Mode::empty());
    let places = paths.map(|path| (path, path)).chain([(shared_folder, Path::new(SHARED_FOLDER))]);
    let sources: Vec<_> = places.filter_map(|(from, to)| Some((to, open(from).ok()?))).collect();
    become_inner_user().step("changing user")?;

    let plain = MountFlags::NOSUID | MountFlags::NODEV;
    mount::mount("root", "/dev", "tmpfs", plain, c"mode=755").step("mounting the root")?;
    std::env::set_current_dir("/dev")?;
    for (path, source) in sources {
        attach(path, &source).step(format_args!("showing {}", path.display()))?;
    }
    for (link, target) in LINKS {
        symlink(target, link)?;
    }
    // `/tmp` is already there when a toolchain lives in it.
    let _ = symlink(SCRATCH, "tmp");
    for folder in ["proc", "scratch"] {
        fs::create_dir_all(folder)?;
    }
    mount::mount("proc", "proc", "proc", plain, None).step("mounting /proc")?;
    rustix::process::pivot_root(".", ".").step("changing the root")?;
    mount::unmount(".", UnmountFlags::DETACH).step("leaving the old root")?;
    std::env::set_current_dir("/")?;
    make_read_only().step("making the root read-only")?;
    mount::mount("scratch", SCRATCH, "tmpfs", plain, c"mode=700").step("mounting the scratch")?;
    rustix::system::sethostname(b"sandbox").step("naming the host")
}

fn become_inner_user() -> io::Result<()> {
    let (uid, gid) = (Uid::from_raw(INNER_ID), Gid::from_raw(INNER_ID));
    // Only root may drop its groups; anyone else's are their own to lend.
    let _ = rustix::thread::set_thread_groups(&[]);
    rustix::thread::set_thread_res_gid(gid, gid, gid)?;
    Ok(rustix::thread::set_thread_res_uid(uid, uid, uid)?)
}

/// Puts `source` at `path` under the working directory.
fn attach(path: &Path, source: &OwnedFd) -> io::Result<()> {
    let target = path.strip_prefix("/").unwrap_or(path);
    fs::create_dir_all(target.parent().unwrap_or(target))?;
    match FileType::from_raw_mode(rustix::fs::fstat(source)?.st_mode) {
        FileType::Symlink => {
            let destination = rustix::fs::readlinkat(source, "", vec![])?;
            return Ok(rustix::fs::symlink(destination, target)?);
        }
        FileType::Directory => fs::create_dir(target)?,
        _ => fs::write(target, "")?,
    }
    Ok(mount::mount_bind_recursive(format!("/proc/self/fd/{}", source.as_raw_fd()), target)?)
}

fn make_read_only() -> io::Result<()> {
    let attributes = libc::mount_attr {
        attr_set: libc::MOUNT_ATTR_RDONLY | libc::MOUNT_ATTR_NOSUID,
        attr_clr: 0,
        propagation: 0,
        userns_fd: 0,
    };
    let (root, size) = (c"/".as_ptr(), size_of_val(&attributes));
    // SAFETY: both pointers are to live values, and `size` is that of the second.
    let result = unsafe {
        libc::syscall(libc::SYS_mount_setattr, -1, root, libc::AT_RECURSIVE, &attributes, size)
    };
    checked(result).map(drop)
}
