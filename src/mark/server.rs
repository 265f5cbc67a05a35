//! HTTP: which request goes where. No file is ever served by its path.

use std::net::Ipv4Addr;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver};

use anyhow::Context;
use serde_json::from_slice as form;

use super::app::App;
use super::desk::Desk;
use super::queue::Assignment;
use crate::exam::Exam;
use crate::http::{Gate, Listener, Method, Reply, Request, Secret, Site, StatusCode, blocking};
use crate::model::Size;
use crate::report::html;

/// Room for a corrected copy of the longest program that the results quote.
const LARGEST_REQUEST: Size = Size::mib(2);

pub struct Server {
    /// With the secret.
    pub address: String,
    site: Arc<Marking>,
    decided: Receiver<()>,
}

struct Marking {
    gate: Gate,
    app: App,
}

impl Server {
    pub fn start(exam: Exam, assignment: Assignment, port: u16) -> anyhow::Result<Self> {
        let desk = Desk::open(&exam, assignment)?;
        let (sender, decided) = mpsc::channel();
        // A server that was stopped just after a decision has left the pages behind.
        sender.send(())?;
        let app = App::new(exam, desk, sender);

        let listener = Listener::bind((Ipv4Addr::LOCALHOST, port).into()).with_context(|| {
            format!("cannot listen on port {port}. `--port 0` picks a free one")
        })?;
        let gate = Gate { port: listener.address.port(), secret: Secret::draw()? };
        let site = Arc::new(Marking { gate, app });
        listener.serve(site.clone(), None);
        Ok(Self { address: site.gate.address(), site, decided })
    }

    /// Runs until the process is stopped.
    pub fn serve(self, complain: impl Fn(anyhow::Error)) {
        self.site.app.keep_pages_current(&self.decided, complain);
    }
}

impl Site for Marking {
    async fn answer(self: Arc<Self>, request: Request) -> Result<Reply, Reply> {
        let path = self.gate.admit(&request).ok_or_else(|| {
            Reply::refusal(StatusCode::FORBIDDEN, "Open the address that `judge mark` printed.")
        })?;
        let method = request.method().clone();
        let body = request.receive(LARGEST_REQUEST).await?;
        blocking(move || {
            let routed = match method {
                Method::GET => get(&self.app, &path),
                Method::POST => post(&self.app, &path, &body.into_bytes()?),
                _ => Ok(None),
            };
            let refuse =
                |error| Reply::refusal(StatusCode::UNPROCESSABLE_ENTITY, format!("{error:#}"));
            let absent = || Reply::refusal(StatusCode::NOT_FOUND, "There is no such page.");
            routed.map_err(refuse)?.map(Reply::naming_its_origin).ok_or_else(absent)
        })
        .await
    }
}

fn get(app: &App, path: &str) -> anyhow::Result<Option<Reply>> {
    Ok(Some(match (path, path.strip_prefix("pair-")) {
        ("mark.css", _) => {
            Reply::text("text/css", [html::STYLE, include_str!("assets/mark.css")].concat())
        }
        ("mark.js", _) => Reply::text("text/javascript", include_str!("assets/mark.js")),
        (_, Some(pair)) => Reply::text("text/html", app.pair(pair)?).self_contained(),
        _ if path.chars().all(|c| c.is_ascii_hexdigit() || c == '-') => {
            Reply::text("text/html", app.page(path)?)
        }
        _ => return Ok(None),
    }))
}

fn post(app: &App, path: &str, body: &[u8]) -> anyhow::Result<Option<Reply>> {
    let reply = match path {
        "decide" => app.decide(form(body)?),
        "undo" => app.undo(form(body)?),
        "find" => app.find(form(body)?),
        "try" => app.try_copy(form(body)?),
        "fix" => app.try_fix(form(body)?),
        "regrade" => app.regrade(),
        _ => return Ok(None),
    };
    Ok(Some(Reply::text("application/json", serde_json::to_string(&reply?)?)))
}
