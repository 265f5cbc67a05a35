//! What a client gets. Every reply carries the headers that keep a page to itself.

use std::io::{self, Read};
use std::sync::Arc;

use futures_util::stream::{self, BoxStream, StreamExt};
use http_body_util::StreamBody;
use hyper::body::{Bytes, Frame};
use hyper::header::{self, HeaderName};
use hyper::{Response, StatusCode};

const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; \
    img-src 'self' data:; base-uri 'none'; form-action 'self'; frame-ancestors 'none'";
const CHUNK: u64 = 16 << 10;

type Chunks = BoxStream<'static, io::Result<Frame<Bytes>>>;

pub struct Reply {
    status: StatusCode,
    /// A later one replaces an earlier one of its name.
    headers: Vec<(HeaderName, String)>,
    chunks: Chunks,
}

impl Reply {
    /// `media_type` is such as `text/html`.
    pub fn text(media_type: &str, text: impl Into<String>) -> Self {
        let text: String = text.into();
        Self::bytes(&format!("{media_type}; charset=utf-8"), text.as_bytes().into())
    }

    pub fn bytes(media_type: &str, bytes: Arc<[u8]>) -> Self {
        let length = bytes.len().to_string();
        let chunks = stream::iter([Ok(Frame::data(Bytes::from_owner(bytes)))]);
        Self::new(media_type, chunks.boxed()).with(header::CONTENT_LENGTH, length)
    }

    /// One sentence or a few, for a person.
    pub fn refusal(status: StatusCode, why: impl AsRef<str>) -> Self {
        Self { status, ..Self::text("text/plain", format!("{}\n", why.as_ref())) }
    }

    /// Plain text whose `start` is sent at once.
    pub fn in_two_parts(start: String, end: impl Future<Output = String> + Send + 'static) -> Self {
        let parts = stream::iter([start])
            .chain(stream::once(end))
            .filter_map(|part| async { (!part.is_empty()).then(|| Ok(Frame::data(part.into()))) });
        Self::new("text/plain; charset=utf-8", parts.boxed())
    }

    /// A file to be saved, and never shown. It is read only as fast as the client takes it.
    pub fn download(file: std::fs::File) -> io::Result<Self> {
        let length = file.metadata()?.len().to_string();
        let chunks = std::iter::from_fn(move || {
            let mut chunk = Vec::new();
            let read = (&file).take(CHUNK).read_to_end(&mut chunk);
            read.map(|count| (count > 0).then(|| Frame::data(chunk.into()))).transpose()
        });
        let reply = Self::new("application/octet-stream", stream::iter(chunks).boxed());
        Ok(reply.with(header::CONTENT_LENGTH, length).saved())
    }

    /// Has a browser save it, under the last part of its address.
    pub fn saved(self) -> Self {
        self.with(header::CONTENT_DISPOSITION, "attachment")
    }

    /// Sends a browser on to `path`, so that reloading does not send its form again.
    pub fn see(path: &str) -> Self {
        Self::refusal(StatusCode::SEE_OTHER, "Done.").with(header::LOCATION, path)
    }

    pub fn retry_after(self, seconds: u64) -> Self {
        self.with(header::RETRY_AFTER, seconds.to_string())
    }

    /// For a page that carries its own style, and no script.
    pub fn self_contained(self) -> Self {
        let policy = POLICY.replace("style-src 'self'", "style-src 'unsafe-inline'");
        self.with(header::CONTENT_SECURITY_POLICY, policy.replace("script-src 'self'; ", ""))
    }

    /// For a page behind a [`super::Gate`]: only so does a browser say where a form came from.
    pub fn naming_its_origin(self) -> Self {
        self.with(header::REFERRER_POLICY, "same-origin")
    }

    /// Keeps `held` until the reply has been sent, or the client has gone.
    pub fn holding(self, held: impl Send + 'static) -> Self {
        let chunks = self
            .chunks
            .inspect(move |_| {
                let _kept = &held;
            })
            .boxed();
        Self { chunks, ..self }
    }

    fn new(media_type: &str, chunks: Chunks) -> Self {
        Self { status: StatusCode::OK, headers: Vec::new(), chunks }
            .with(header::CONTENT_TYPE, media_type)
            .with(header::CONTENT_SECURITY_POLICY, POLICY)
            .with(header::X_CONTENT_TYPE_OPTIONS, "nosniff")
            .with(header::REFERRER_POLICY, "no-referrer")
            .with(header::CACHE_CONTROL, "no-store")
    }

    fn with(mut self, name: HeaderName, value: impl Into<String>) -> Self {
        self.headers.push((name, value.into()));
        self
    }

    pub(super) fn into_response(self) -> Response<StreamBody<Chunks>> {
        let mut response = Response::new(StreamBody::new(self.chunks));
        *response.status_mut() = self.status;
        for (name, value) in self.headers {
            response.headers_mut().insert(name, value.try_into().expect("it is ours, and ASCII"));
        }
        response
    }
}
