//! Takes connections, and makes room for new ones.

use std::io;
use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};
use tokio::net::{TcpListener, TcpSocket};
use tokio::runtime::{Builder, Runtime};

use super::Site;
use super::connection::{self, Connections};
use super::tls::Tls;

const MOST_CONNECTIONS: u32 = 2048;
const MOST_BLOCKING_THREADS: usize = 16;

pub struct Listener {
    socket: TcpListener,
    runtime: Runtime,
    pub address: SocketAddr,
}

impl Listener {
    /// Port 0 picks a free one.
    pub fn bind(address: SocketAddr) -> io::Result<Self> {
        let mut builder = Builder::new_current_thread();
        let runtime = builder.max_blocking_threads(MOST_BLOCKING_THREADS).enable_all().build()?;
        let socket = if address.is_ipv4() { TcpSocket::new_v4() } else { TcpSocket::new_v6() }?;
        // A server that was just stopped must get its port back at once.
        socket.set_reuseaddr(true)?;
        socket.bind(address)?;
        let socket = runtime.block_on(async { socket.listen(MOST_CONNECTIONS) })?;
        Ok(Self { address: socket.local_addr()?, socket, runtime })
    }

    /// Serves in the background until the process ends.
    pub fn serve(self, site: Arc<impl Site>, tls: Option<Tls>) {
        let Self { socket, runtime, .. } = self;
        let connections = Arc::new(Connections::new(room_for_connections()));
        let accept = async move {
            loop {
                match socket.accept().await {
                    Ok((stream, _)) => {
                        let place = connections.admit();
                        tokio::spawn(connection::serve(stream, place, site.clone(), tls.clone()));
                        // One that was asked to leave can now do so.
                        tokio::task::yield_now().await;
                    }
                    // The machine is out of descriptors or memory, which passes.
                    Err(_) => tokio::time::sleep(Duration::from_millis(20)).await,
                }
            }
        };
        std::thread::spawn(move || runtime.block_on(accept));
    }
}

/// Each may need a file besides its socket, and some descriptors must be left for other work.
fn room_for_connections() -> usize {
    let descriptors = |connections: u64| 2 * connections + 512;
    let limit = getrlimit(Resource::Nofile);
    let wanted = descriptors(MOST_CONNECTIONS.into()).min(limit.maximum.unwrap_or(u64::MAX));
    if limit.current.is_some_and(|current| current < wanted) {
        // Any process may raise its limit up to the maximum.
        let _ = setrlimit(Resource::Nofile, Rlimit { current: Some(wanted), ..limit });
    }
    (wanted.saturating_sub(descriptors(0)) / 2).max(16) as usize
}
