//! The web server under the marking page and the online judge. It knows nothing of exams.
//!
//! A [`Listener`] takes connections, each for one [`Request`], and a [`Site`] gives the [`Reply`].
//! Every stage has a time-out, so that a slow or silent client holds nobody else up.

mod body;
mod connection;
mod gate;
mod listener;
mod reply;
mod request;
mod secret;
mod tls;

use std::sync::Arc;

pub use body::Form;
pub use gate::Gate;
pub use hyper::{Method, StatusCode};
pub use listener::Listener;
pub use reply::Reply;
pub use request::{Request, path_of};
pub use secret::Secret;
pub use tls::Tls;

pub trait Site: Send + Sync + 'static {
    /// One thread serves every connection, so whatever may wait for a disk goes in [`blocking`].
    /// A refusal is an `Err` only so that `?` can return it.
    fn answer(
        self: Arc<Self>,
        request: Request,
    ) -> impl Future<Output = Result<Reply, Reply>> + Send;
}

/// Does `work` on another thread. It is finished even if the client leaves.
pub async fn blocking<T: Send + 'static>(
    work: impl FnOnce() -> Result<T, Reply> + Send + 'static,
) -> Result<T, Reply> {
    let failed = |_| Reply::refusal(StatusCode::INTERNAL_SERVER_ERROR, "The judge failed.");
    tokio::task::spawn_blocking(work).await.map_err(failed)?
}
