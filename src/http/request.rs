//! What a client asks for.

use hyper::Method;
use hyper::body::Incoming;
use hyper::header::{ACCEPT, HeaderName};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};

use super::body::Received;
use super::reply::Reply;
use crate::model::Size;

const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'_').remove(b'.');

pub struct Request(pub(super) hyper::Request<Incoming>);

impl Request {
    pub fn method(&self) -> &Method {
        self.0.method()
    }

    pub fn path(&self) -> &str {
        self.0.uri().path()
    }

    /// The parts of the path that are not empty, as [`path_of`] was given them.
    pub fn segments(&self) -> Vec<String> {
        let parts = self.path().split('/').filter(|part| !part.is_empty());
        parts.map(|part| percent_decode_str(part).decode_utf8_lossy().into()).collect()
    }

    pub fn query(&self) -> &str {
        self.0.uri().query().unwrap_or_default()
    }

    pub fn wants_html(&self) -> bool {
        self.header(ACCEPT).is_some_and(|accepted| accepted.contains("text/html"))
    }

    /// Waits for the whole body.
    pub async fn receive(self, largest: Size) -> Result<Received, Reply> {
        Received::from(self.0, largest).await
    }

    pub(super) fn header(&self, name: HeaderName) -> Option<&str> {
        self.0.headers().get(name).map(|value| value.to_str().unwrap_or("?"))
    }
}

/// A path that is safe in a page, a header and a shell, whatever the segments hold.
pub fn path_of<'s>(segments: impl IntoIterator<Item = &'s str>) -> String {
    segments.into_iter().map(|part| format!("/{}", utf8_percent_encode(part, ESCAPED))).collect()
}
