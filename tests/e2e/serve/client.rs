//! A server that stops with its test, and just enough HTTP to talk to it.

use std::fs;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use crate::support::Exam;

pub const RIGHT: &str = "#!/bin/sh\nread n; echo $((n + 1))\n";
pub const WRONG: &str = "#!/bin/sh\nread n; echo $((n + 2))\n";
pub const SERVE: &str = "serve --roster class.csv --listen 127.0.0.1:0";

pub struct Server {
    process: Child,
    /// The exam's folder, as the server sees it.
    pub folder: PathBuf,
    pub host: String,
    /// The whole address of the instructor's page.
    pub instructor: String,
    /// All that it printed as it started.
    pub greeting: String,
}

pub struct Answer {
    pub status: u16,
    pub head: String,
    pub body: Vec<u8>,
}

/// The problem `next`, and three made-up students.
pub fn exam(settings: &str) -> Exam {
    let exam = Exam::next(settings);
    exam.write("class.csv", "id,name\nada,Ada Example\nben,Ben Example\n007,Cleo Example\n");
    exam
}

impl Server {
    pub fn of(exam: &Exam, options: &str) -> Self {
        Self::start(exam, &mut exam.command(&format!("{SERVE} {options}")))
    }

    /// Its errors go to `errors.log`.
    pub fn start(exam: &Exam, command: &mut Command) -> Self {
        let log = fs::File::create(exam.path("errors.log")).unwrap();
        let mut process = command.stdout(Stdio::piped()).stderr(log).spawn().unwrap();
        let lines = BufReader::new(process.stdout.take().unwrap()).lines().take(3);
        let lines: Vec<_> = lines.map(Result::unwrap).collect();
        assert_eq!(lines.len(), 3, "{}", exam.read("errors.log"));
        let address = |line: &str| line.split_once("://").unwrap_or_default().1.to_owned();
        let (host, instructor) = (address(&lines[0]), address(&lines[2]));
        let folder = format!("/proc/{}/cwd", process.id()).into();
        Self { process, folder, host, instructor, greeting: lines.join("\n") }
    }

    /// The path of a student's link.
    pub fn link(&self, student: &str) -> String {
        let links = fs::read_to_string(self.folder.join("links.csv")).unwrap();
        let row = links.lines().find(|row| row.starts_with(&format!("{student},"))).unwrap();
        row.split_once(&self.host).unwrap().1.to_owned()
    }

    pub fn get(&self, path: &str) -> Answer {
        ask(&self.host, format!("GET {path} HTTP/1.1\r\nHost: {}\r\n\r\n", self.host)).unwrap()
    }

    pub fn post(&self, path: &str, fields: &[(&str, &str)]) -> Answer {
        ask(&self.host, form(path, "", fields)).unwrap()
    }

    /// `files` are names and contents.
    pub fn upload(&self, student: &str, problem: &str, files: &[(&str, &str)]) -> Answer {
        ask(&self.host, upload(&format!("{}/{problem}", self.link(student)), files)).unwrap()
    }

    /// The one process that it has started, to test uploads.
    pub fn worker(&self) -> String {
        let threads = fs::read_dir(format!("/proc/{}/task", self.process.id())).unwrap();
        let children = threads.map(|thread| fs::read_to_string(thread?.path().join("children")));
        children.flatten().collect::<String>().trim().to_owned()
    }
}

impl Drop for Server {
    /// As `kill -9`.
    fn drop(&mut self) {
        let _ = self.process.kill().and_then(|()| self.process.wait());
    }
}

pub fn upload(path: &str, files: &[(&str, &str)]) -> String {
    let names: Vec<_> =
        files.iter().map(|(name, _)| format!("file\"; filename=\"{name}")).collect();
    let fields = names.iter().zip(files).map(|(name, (_, contents))| (&**name, *contents));
    form(path, "", &fields.collect::<Vec<_>>())
}

pub fn form(path: &str, headers: &str, fields: &[(&str, &str)]) -> String {
    let field = |(name, text): &(&str, &str)| {
        format!("--cut\r\nContent-Disposition: form-data; name=\"{name}\"\r\n\r\n{text}\r\n")
    };
    let body = fields.iter().map(field).collect::<String>() + "--cut--\r\n";
    format!(
        "POST {path} HTTP/1.1\r\n{headers}Content-Type: multipart/form-data; boundary=cut\r\n\
         Content-Length: {}\r\n\r\n{body}",
        body.len()
    )
}

pub fn send(host: &str, bytes: impl AsRef<[u8]>) -> io::Result<TcpStream> {
    let mut stream = TcpStream::connect(host)?;
    stream.set_read_timeout(Some(Duration::from_secs(180)))?;
    stream.write_all(bytes.as_ref())?;
    Ok(stream)
}

pub fn ask(host: &str, request: impl AsRef<[u8]>) -> io::Result<Answer> {
    Answer::read(send(host, request)?)
}

/// Reads no further than the status.
pub fn status(stream: &mut TcpStream) -> io::Result<u16> {
    let mut line = [0; "HTTP/1.1 200".len()];
    stream.read_exact(&mut line)?;
    Ok(String::from_utf8_lossy(&line[9..]).parse().unwrap())
}

impl Answer {
    pub fn read(mut stream: TcpStream) -> io::Result<Self> {
        let status = status(&mut stream)?;
        let (mut reader, mut head, mut body) = (BufReader::new(stream), String::new(), Vec::new());
        while !head.ends_with("\r\n\r\n") && reader.read_line(&mut head)? > 0 {}
        if !head.contains("transfer-encoding: chunked") {
            reader.read_to_end(&mut body)?;
        }
        let mut line = String::new();
        while reader.read_line(&mut line)? > 0 {
            let length = u64::from_str_radix(std::mem::take(&mut line).trim(), 16).unwrap_or(0);
            reader.by_ref().take(length).read_to_end(&mut body)?;
        }
        Ok(Self { status, head, body })
    }

    pub fn text(&self) -> String {
        String::from_utf8_lossy(&self.body).into()
    }

    #[track_caller]
    pub fn is(self, status: u16, says: &str) -> Self {
        let text = self.text();
        assert!(self.status == status && text.contains(says), "{}: {text}", self.status);
        self
    }
}
