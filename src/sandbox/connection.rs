//! The judge's handle on one helper process.

use std::io;
use std::os::fd::{AsFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, Stdio};

use super::helper;
use super::wire::{self, Finished, Order, Ready, Reply, Setup};
use crate::model::Fault;

pub struct Connection {
    socket: UnixStream,
    helper: Child,
    /// Which version of the view it was set up with.
    pub view: usize,
}

impl Connection {
    pub fn start(setup: &Setup, view: usize) -> Result<Self, Fault> {
        let connection =
            Self::spawn(view).map_err(Fault::during("starting the sandbox's helper"))?;
        wire::send(&connection.socket, setup, &[]).map_err(lost)?;
        let (ready, _): (Ready, _) = wire::receive(&connection.socket).map_err(lost)?;
        ready.map(|()| connection).map_err(Fault::Machine)
    }

    fn spawn(view: usize) -> io::Result<Self> {
        let (socket, theirs) = UnixStream::pair()?;
        let helper = Command::new("/proc/self/exe")
            .arg0(helper::NAME)
            .env_clear()
            // Hands large buffers back at once, as the helper's size is a floor for programs'.
            .env("MALLOC_MMAP_THRESHOLD_", "131072")
            .current_dir("/")
            .stdin(OwnedFd::from(theirs))
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn()?;
        Ok(Self { socket, helper, view })
    }

    /// `pipes`, if not empty, are the job's standard input and output, or the ends of its terminal.
    pub fn obey(&self, order: &Order, pipes: Vec<OwnedFd>) -> Result<Finished, Fault> {
        let borrowed: Vec<_> = pipes.iter().map(AsFd::as_fd).collect();
        wire::send(&self.socket, order, &borrowed).map_err(lost)?;
        drop(pipes);
        let (reply, _): (Reply, _) = wire::receive(&self.socket).map_err(lost)?;
        reply.map_err(Fault::Machine)
    }
}

fn lost(cause: io::Error) -> Fault {
    Fault::Machine(format!("the sandbox's helper stopped answering: {cause}"))
}

impl Drop for Connection {
    fn drop(&mut self) {
        // The helper cleans up and exits when its socket closes.
        let _ = self.socket.shutdown(std::net::Shutdown::Both);
        let _ = self.helper.wait();
    }
}
