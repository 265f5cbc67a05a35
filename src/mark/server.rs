//! HTTP: who may ask, and which request goes where. No file is ever served by its path.

use std::net::{Ipv4Addr, TcpListener};
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver};

use anyhow::Context;
use oxhttp::model::{Body, Method, Request, Response, StatusCode, header};
use serde::de::DeserializeOwned;

use super::app::App;
use super::desk::Desk;
use super::queue::Assignment;
use crate::archive::read_up_to;
use crate::exam::Exam;
use crate::model::{Fault, Size};
use crate::report::html;

/// Room for a corrected copy of the longest program that the results quote.
const LARGEST_REQUEST: Size = Size::mib(2);
const MOST_CONNECTIONS: usize = 256;

const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; \
    img-src data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";
/// For a page of the report, which carries its own style.
const REPORT_POLICY: &str = "default-src 'none'; style-src 'unsafe-inline'; img-src data:; \
    base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

pub struct Server {
    /// With the secret.
    pub address: String,
    app: Arc<App>,
    decided: Receiver<()>,
}

/// What a request must know and claim. This keeps out other users, and other sites' pages.
struct Gate {
    port: u16,
    /// Hashes compare in constant time.
    secret: blake3::Hash,
}

struct Content {
    kind: &'static str,
    policy: &'static str,
    text: String,
}

impl Server {
    pub fn start(exam: Exam, assignment: Assignment, port: u16) -> anyhow::Result<Self> {
        let desk = Desk::open(&exam, assignment)?;
        let (sender, decided) = mpsc::channel();
        // A server that was stopped just after a decision has left the pages behind.
        sender.send(())?;
        let app = Arc::new(App::new(exam, desk, sender));

        let mut random = [0; 32];
        getrandom::fill(&mut random).map_err(Fault::during("drawing a secret"))?;
        let secret = &blake3::Hash::from(random).to_hex()[..32];
        let refusal = || format!("cannot listen on port {port}. `--port 0` picks a free one");
        // The library does not tell which port it was given, so a free one is found first.
        let port = TcpListener::bind((Ipv4Addr::LOCALHOST, port))
            .with_context(refusal)?
            .local_addr()?
            .port();
        let (gate, served) = (Gate { port, secret: blake3::hash(secret.as_bytes()) }, app.clone());
        oxhttp::Server::new(move |request| respond(&served, &gate, request))
            .bind((Ipv4Addr::LOCALHOST, port))
            .with_max_concurrent_connections(MOST_CONNECTIONS)
            .spawn()
            .with_context(refusal)?;
        Ok(Self { address: format!("http://127.0.0.1:{port}/{secret}/"), app, decided })
    }

    /// Runs until the process is stopped.
    pub fn serve(self, complain: impl Fn(anyhow::Error)) {
        self.app.keep_pages_current(&self.decided, complain);
    }
}

impl Gate {
    /// The path after the secret, if the request may pass.
    fn admit(&self, request: &Request<Body>) -> Option<String> {
        let text = |name| request.headers().get(name).map(|value| value.to_str().unwrap_or("?"));
        let host = text(header::HOST)?;
        let is_local =
            ["127.0.0.1", "localhost"].iter().any(|own| host == format!("{own}:{}", self.port));
        let is_own_page = match text(header::ORIGIN) {
            Some(origin) => origin.strip_prefix("http://") == Some(host),
            None => request.method() == Method::GET,
        };
        let (secret, rest) = request.uri().path().strip_prefix('/')?.split_once('/')?;
        (is_local && is_own_page && blake3::hash(secret.as_bytes()) == self.secret)
            .then(|| rest.into())
    }
}

impl Content {
    fn new(kind: &'static str, text: impl Into<String>) -> Self {
        Self { kind, policy: POLICY, text: text.into() }
    }
}

fn respond(app: &App, gate: &Gate, request: &mut Request<Body>) -> Response<Body> {
    let plain = |status, text: &str| (status, Content::new("text/plain", text));
    let (status, content) = match gate.admit(request).map(|path| route(app, &path, request)) {
        None => plain(StatusCode::FORBIDDEN, "Open the address that `judge mark` printed."),
        Some(Ok(None)) => plain(StatusCode::NOT_FOUND, "There is no such page."),
        Some(Ok(Some(content))) => (StatusCode::OK, content),
        Some(Err(error)) => plain(StatusCode::UNPROCESSABLE_ENTITY, &format!("{error:#}")),
    };
    Response::builder()
        .status(status)
        .header(header::CONTENT_TYPE, format!("{}; charset=utf-8", content.kind))
        .header(header::CONTENT_SECURITY_POLICY, content.policy)
        .header(header::X_CONTENT_TYPE_OPTIONS, "nosniff")
        .header(header::REFERRER_POLICY, "same-origin")
        .header(header::CACHE_CONTROL, "no-store")
        .body(content.text.into())
        .expect("the headers are valid")
}

fn route(app: &App, path: &str, request: &mut Request<Body>) -> anyhow::Result<Option<Content>> {
    match *request.method() {
        Method::GET => get(app, path),
        Method::POST => post(app, path, request.body_mut()),
        _ => Ok(None),
    }
}

fn get(app: &App, path: &str) -> anyhow::Result<Option<Content>> {
    Ok(Some(match (path, path.strip_prefix("pair-")) {
        ("mark.css", _) => {
            Content::new("text/css", [html::STYLE, include_str!("assets/mark.css")].concat())
        }
        ("mark.js", _) => Content::new("text/javascript", include_str!("assets/mark.js")),
        (_, Some(pair)) => {
            Content { policy: REPORT_POLICY, ..Content::new("text/html", app.pair(pair)?) }
        }
        _ if path.chars().all(|own| own.is_ascii_hexdigit() || own == '-') => {
            Content::new("text/html", app.page(path)?)
        }
        _ => return Ok(None),
    }))
}

fn post(app: &App, path: &str, body: &mut Body) -> anyhow::Result<Option<Content>> {
    let reply = match path {
        "decide" => app.decide(form(body)?),
        "undo" => app.undo(form(body)?),
        "find" => app.find(form(body)?),
        "try" => app.try_copy(form(body)?),
        "fix" => app.try_fix(form(body)?),
        "regrade" => app.regrade(),
        _ => return Ok(None),
    };
    Ok(Some(Content::new("application/json", serde_json::to_string(&reply?)?)))
}

fn form<T: DeserializeOwned>(body: &mut Body) -> anyhow::Result<T> {
    Ok(serde_json::from_slice(&read_up_to(body, LARGEST_REQUEST)?)?)
}
