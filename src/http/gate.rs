//! Keeps other users of this machine, and other sites' pages, out of an instructor's page.

use hyper::Method;
use hyper::header::{HOST, ORIGIN};

use super::request::Request;
use super::secret::Secret;

/// What a request to a port on loopback must know and claim.
pub struct Gate {
    pub port: u16,
    pub secret: Secret,
}

impl Gate {
    pub fn address(&self) -> String {
        format!("http://127.0.0.1:{}/{}/", self.port, self.secret.reveal())
    }

    /// The path after the secret, if the request may pass.
    pub fn admit(&self, request: &Request) -> Option<String> {
        let host = request.header(HOST)?;
        let is_local =
            ["127.0.0.1", "localhost"].iter().any(|name| host == format!("{name}:{}", self.port));
        let is_from_our_page = match request.header(ORIGIN) {
            Some(origin) => origin.strip_prefix("http://") == Some(host),
            None => request.method() == Method::GET,
        };
        let (secret, rest) = request.path().strip_prefix('/')?.split_once('/')?;
        (is_local && is_from_our_page && Secret::digest_of(secret) == self.secret.digest())
            .then(|| rest.into())
    }
}
