//! One connection: one request, its reply, and an orderly end.

use std::collections::BTreeMap;
use std::convert::Infallible;
use std::pin::pin;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use futures_util::future::select;
use hyper::StatusCode;
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper_util::rt::{TokioIo, TokioTimer};
use tokio::io::{AsyncRead, AsyncWrite, AsyncWriteExt};
use tokio::net::TcpStream;
use tokio::sync::Notify;
use tokio::time::timeout;

use super::Site;
use super::reply::Reply;
use super::request::Request;
use super::tls::Tls;

/// For the TLS handshake, and again for the request's head.
const TIME_FOR_HEAD: Duration = Duration::from_secs(10);
const TIME_FOR_REPLY: Duration = Duration::from_secs(180);
const TIME_TO_LEAVE: Duration = Duration::from_secs(5);
const LARGEST_HEAD: usize = 16 << 10;

/// The open connections. A whole class may share one address, so there is no limit for each
/// address. Instead, a newcomer to a full house takes the place of whoever has idled longest.
pub struct Connections {
    room: usize,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    open: usize,
    admitted: u64,
    /// Those for which no reply is being made, by their turn, each with the means to dismiss it.
    idle: BTreeMap<u64, Arc<Notify>>,
}

/// One connection's place among them.
pub struct Place {
    connections: Arc<Connections>,
    turn: u64,
    dismissal: Arc<Notify>,
    /// There was no room, so it only gets to hear that.
    is_surplus: bool,
}

impl Connections {
    pub fn new(room: usize) -> Self {
        Self { room, state: Mutex::default() }
    }

    pub fn admit(self: &Arc<Self>) -> Place {
        let mut state = self.state();
        let is_surplus = state.open >= self.room
            && state.idle.pop_first().map(|(_, dismissal)| dismissal.notify_one()).is_none();
        state.open += 1;
        state.admitted += 1;
        let (turn, dismissal) = (state.admitted, Arc::<Notify>::default());
        state.idle.insert(turn, dismissal.clone());
        Place { connections: self.clone(), turn, dismissal, is_surplus }
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Place {
    fn begin_work(&self) {
        self.connections.state().idle.remove(&self.turn);
    }

    fn end_work(&self) {
        self.connections.state().idle.insert(self.turn, self.dismissal.clone());
    }
}

impl Drop for Place {
    fn drop(&mut self) {
        let mut state = self.connections.state();
        state.idle.remove(&self.turn);
        state.open -= 1;
    }
}

pub async fn serve(stream: TcpStream, place: Place, site: Arc<impl Site>, tls: Option<Tls>) {
    let _ = stream.set_nodelay(true);
    let talk = async {
        let Some(Tls(acceptor)) = tls else { return exchange(stream, &place, site).await };
        if let Ok(Ok(stream)) = timeout(TIME_FOR_HEAD, Box::pin(acceptor.accept(stream))).await {
            Box::pin(exchange(stream, &place, site)).await;
        }
    };
    select(pin!(talk), pin!(place.dismissal.notified())).await;
}

async fn exchange(
    mut stream: impl AsyncRead + AsyncWrite + Unpin,
    place: &Place,
    site: Arc<impl Site>,
) {
    let replied = Notify::new();
    let answer = |request| async {
        place.begin_work();
        let reply = match place.is_surplus {
            true => Reply::refusal(StatusCode::SERVICE_UNAVAILABLE, BUSY).retry_after(5),
            false => site.clone().answer(Request(request)).await.unwrap_or_else(|refusal| refusal),
        };
        replied.notify_one();
        Ok::<_, Infallible>(reply.into_response())
    };
    let served = http1::Builder::new()
        .timer(TokioTimer::new())
        .header_read_timeout(TIME_FOR_HEAD)
        .max_buf_size(LARGEST_HEAD)
        .keep_alive(false)
        .half_close(true)
        .serve_connection(TokioIo::new(&mut stream), service_fn(answer));
    let overdue = async {
        replied.notified().await;
        tokio::time::sleep(TIME_FOR_REPLY).await;
    };
    select(pin!(served), pin!(overdue)).await;

    // Closing on a client that is still sending would wipe out the refusal before it is read.
    place.end_work();
    let see_off = async {
        let _ = stream.shutdown().await;
        tokio::io::copy(&mut stream, &mut tokio::io::sink()).await
    };
    let _ = timeout(TIME_TO_LEAVE, see_off).await;
}

const BUSY: &str = "The judge has too many connections. Nothing was stored: try again.";

#[cfg(test)]
mod tests {
    use futures_util::FutureExt;

    use super::*;

    #[test]
    fn a_newcomer_displaces_the_longest_idle_and_never_one_at_work() {
        let is_dismissed = |place: &Place| place.dismissal.notified().now_or_never().is_some();
        let connections = Arc::new(Connections::new(3));
        let [working, older, newer] = [(); 3].map(|()| connections.admit());
        working.begin_work();
        let newcomer = connections.admit();
        assert_eq!([&working, &older, &newer].map(is_dismissed), [false, true, false]);
        assert!(!newcomer.is_surplus);

        drop(older);
        [&newer, &newcomer].into_iter().for_each(Place::begin_work);
        assert!(connections.admit().is_surplus);
        drop(working);
        assert!(!connections.admit().is_surplus);
    }
}
