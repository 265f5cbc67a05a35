//! A request's body: received within limits of size and time, then read as a form.

use std::convert::Infallible;
use std::io::{self, Read, Seek, Write};
use std::time::Duration;

use futures_util::FutureExt;
use http_body_util::BodyExt;
use hyper::StatusCode;
use hyper::body::{Body, Incoming};
use hyper::header::CONTENT_TYPE;
use tempfile::SpooledTempFile;
use tokio::time::{Instant, timeout_at};

use super::reply::Reply;
use crate::model::Size;

const LONGEST_PAUSE: Duration = Duration::from_secs(20);
const TIME_FOR_BODY: Duration = Duration::from_secs(120);
/// More than this waits in a temporary file, so that slow clients cannot fill the memory.
const IN_MEMORY: usize = 32 << 10;
const MOST_FIELDS: usize = 200;

pub struct Received {
    pub size: Size,
    content_type: String,
    contents: SpooledTempFile,
}

#[derive(Default)]
pub struct Form(pub Vec<Field>);

pub struct Field {
    pub name: String,
    /// As the client wrote it, so it may hold anything. `None` unless the field is a file.
    pub file_name: Option<String>,
    pub bytes: Vec<u8>,
}

impl Received {
    pub(super) async fn from(
        request: hyper::Request<Incoming>,
        largest: Size,
    ) -> Result<Self, Reply> {
        let too_large = || refuse(StatusCode::PAYLOAD_TOO_LARGE, &format!("is over {largest}"));
        let (head, mut body) = request.into_parts();
        if body.size_hint().lower() > largest.0 {
            return Err(too_large());
        }
        let (mut contents, mut size) = (SpooledTempFile::new(IN_MEMORY), Size(0));
        let end = Instant::now() + TIME_FOR_BODY;
        while let Some(frame) = timeout_at(end.min(Instant::now() + LONGEST_PAUSE), body.frame())
            .await
            .map_err(|_| refuse(StatusCode::REQUEST_TIMEOUT, "came too slowly"))?
        {
            let frame = frame.map_err(|_| refuse(StatusCode::BAD_REQUEST, "was cut short"))?;
            let bytes = frame.into_data().unwrap_or_default();
            size = size + Size::of(&bytes);
            if size > largest {
                return Err(too_large());
            }
            contents.write_all(&bytes).map_err(no_room)?;
        }
        let content_type = head.headers.get(CONTENT_TYPE).and_then(|value| value.to_str().ok());
        Ok(Self { size, content_type: content_type.unwrap_or_default().into(), contents })
    }

    pub fn into_bytes(mut self) -> Result<Vec<u8>, Reply> {
        let mut bytes = Vec::with_capacity(self.size.0 as usize);
        let read = self.contents.rewind().and_then(|()| self.contents.read_to_end(&mut bytes));
        read.map(|_| bytes).map_err(no_room)
    }

    /// Reads either encoding of a form.
    pub fn into_form(self) -> Result<Form, Reply> {
        let boundary = multer::parse_boundary(&self.content_type);
        let bytes = self.into_bytes()?;
        let fields = match boundary {
            // All is in memory, so the parser has nothing to wait for.
            Ok(boundary) => multipart(bytes, boundary).now_or_never().and_then(Result::ok),
            Err(_) => Some(url_encoded(&bytes)),
        };
        match fields.ok_or_else(|| refuse(StatusCode::BAD_REQUEST, "is a damaged form"))? {
            fields if fields.len() <= MOST_FIELDS => Ok(Form(fields)),
            _ => Err(refuse(
                StatusCode::PAYLOAD_TOO_LARGE,
                &format!("has more than {MOST_FIELDS} files or fields"),
            )),
        }
    }
}

impl Form {
    /// What was typed into a field, with the line ends that it had there. Empty if it is absent.
    pub fn text(&self, name: &str) -> String {
        let field = self.0.iter().find(|field| field.name == name);
        String::from_utf8_lossy(field.map_or(&[], |field| &field.bytes)).replace("\r\n", "\n")
    }
}

/// It stops one past the limit, as does [`url_encoded`].
async fn multipart(body: Vec<u8>, boundary: String) -> multer::Result<Vec<Field>> {
    let body = futures_util::stream::iter([Ok::<_, Infallible>(body)]);
    let (mut parts, mut fields) = (multer::Multipart::new(body, boundary), Vec::new());
    while fields.len() <= MOST_FIELDS
        && let Some(part) = parts.next_field().await?
    {
        let name = part.name().unwrap_or_default().into();
        let file_name = part.file_name().map(String::from);
        fields.push(Field { name, file_name, bytes: part.bytes().await?.into() });
    }
    Ok(fields)
}

fn url_encoded(body: &[u8]) -> Vec<Field> {
    let pairs = form_urlencoded::parse(body).take(MOST_FIELDS + 1);
    pairs
        .map(|(name, text)| Field {
            name: name.into(),
            file_name: None,
            bytes: text.as_bytes().into(),
        })
        .collect()
}

fn refuse(status: StatusCode, flaw: &str) -> Reply {
    Reply::refusal(status, format!("Nothing was stored: what you sent {flaw}."))
}

fn no_room(error: io::Error) -> Reply {
    let why = format!("Nothing was stored: the judge's temporary folder failed ({error}).");
    Reply::refusal(StatusCode::INSUFFICIENT_STORAGE, why)
}
