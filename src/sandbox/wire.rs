//! Messages between the judge and a helper: length-prefixed, over one Unix socket.

use std::io::{self, IoSlice, IoSliceMut, Read, Write};
use std::mem::MaybeUninit;
use std::os::fd::{BorrowedFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::path::PathBuf;

use rustix::net::{
    RecvAncillaryBuffer, RecvAncillaryMessage, RecvFlags, SendAncillaryBuffer,
    SendAncillaryMessage, SendFlags, recvmsg, sendmsg,
};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::{Job, Mode, Outcome};

/// The first message to a helper. Orders follow it.
#[derive(Serialize, Deserialize)]
pub struct Setup {
    pub mode: Mode,
    /// Whether the kernel can pause a program's calls for the helper.
    pub can_listen: bool,
    pub visible: Vec<PathBuf>,
    /// See [`Sandbox::shared_folder`](super::Sandbox::shared_folder).
    pub shared_folder: PathBuf,
    /// Where to make a scratch folder when there is no mount namespace to hold one.
    pub temp_dir: PathBuf,
}

/// A helper's answer to the set-up. An error names the step that failed.
pub type Ready = Result<(), String>;

#[derive(Serialize, Deserialize)]
pub enum Order {
    Run(Job, Care),
    /// Starts a resident.
    Settle(Job),
    /// A job for the resident, and the request that tells it what to do.
    Ask(Job, String),
    /// Ends the resident.
    Dismiss,
}

/// How many of a job's system calls the helper looks at.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Care {
    Usual,
    /// All that the fallback needs to imitate the full mode. Few programs need it, and it is slower.
    Close,
    Resident,
}

/// A helper's answer to an order.
pub type Reply = Result<Finished, String>;

#[derive(Serialize, Deserialize)]
pub struct Finished {
    /// `None` if the job must be run again, with closer care or without the resident.
    pub outcome: Option<Outcome>,
    pub has_resident: bool,
    /// False when the folder could not be emptied, so that the helper must be replaced.
    pub reusable: bool,
}

const HEADER: usize = size_of::<u64>();

pub fn send(
    mut socket: &UnixStream,
    message: &impl Serialize,
    fds: &[BorrowedFd],
) -> io::Result<()> {
    let mut bytes = postcard::to_extend(message, vec![0; HEADER]).map_err(io::Error::other)?;
    let length = (bytes.len() - HEADER) as u64;
    bytes[..HEADER].copy_from_slice(&length.to_ne_bytes());

    let mut space = [MaybeUninit::uninit(); rustix::cmsg_space!(ScmRights(2))];
    let mut control = SendAncillaryBuffer::new(&mut space);
    if !fds.is_empty() {
        control.push(SendAncillaryMessage::ScmRights(fds));
    }
    let sent = rustix::io::retry_on_intr(|| {
        sendmsg(socket, &[IoSlice::new(&bytes)], &mut control, SendFlags::NOSIGNAL)
    })?;
    socket.write_all(&bytes[sent..])
}

pub fn receive<T: DeserializeOwned>(mut socket: &UnixStream) -> io::Result<(T, Vec<OwnedFd>)> {
    let mut header = [0; HEADER];
    let mut space = [MaybeUninit::uninit(); rustix::cmsg_space!(ScmRights(2))];
    let mut control = RecvAncillaryBuffer::new(&mut space);
    let received = rustix::io::retry_on_intr(|| {
        recvmsg(socket, &mut [IoSliceMut::new(&mut header)], &mut control, RecvFlags::CMSG_CLOEXEC)
    })?;
    socket.read_exact(&mut header[received.bytes..])?;

    let mut fds = Vec::new();
    for message in control.drain() {
        if let RecvAncillaryMessage::ScmRights(rights) = message {
            fds.extend(rights);
        }
    }
    let mut bytes = vec![0; u64::from_ne_bytes(header) as usize];
    socket.read_exact(&mut bytes)?;
    Ok((postcard::from_bytes(&bytes).map_err(io::Error::other)?, fds))
}
