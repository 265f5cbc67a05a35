//! What is acknowledged is kept, whatever happens to the server or its disk.

use std::collections::HashSet;
use std::fs;
use std::path::Path;
use std::process::Command;
use std::sync::mpsc;
use std::time::Duration;

use walkdir::WalkDir;

use super::client::{RIGHT, SERVE, Server, exam, send, status, upload};
use crate::support::{JUDGE, Run, have, result};

/// A program and a data file, each of which says which upload it is.
fn files(name: &str) -> [(&'static str, String); 2] {
    [("main", format!("{RIGHT}# {name}")), ("notes.txt", format!("{name}\n").repeat(6000))]
}

fn request(link: &str, name: &str) -> String {
    let files = files(name);
    upload(&format!("{link}/next"), &files.each_ref().map(|(path, text)| (*path, &**text)))
}

/// The names of the uploads in an exam's folder. Each must be whole.
fn kept(exam: &Path) -> HashSet<String> {
    let all = WalkDir::new(exam.join("submissions")).min_depth(3).max_depth(3);
    let uploads = all.into_iter().map(|entry| entry.unwrap().into_path());
    let name = |upload: &Path| {
        let read = |path| fs::read_to_string(upload.join(path)).unwrap();
        let name = read("main").rsplit("# ").next().unwrap().to_owned();
        assert!(files(&name).iter().all(|(path, text)| read(path) == *text), "{name}");
        name
    };
    let is_draft = |upload: &Path| upload.iter().any(|part| part == ".incoming");
    uploads.filter(|upload| !is_draft(upload)).map(|upload| name(&upload)).collect()
}

#[test]
fn fifty_kills_during_uploads_lose_nothing_that_was_acknowledged() {
    let exam = exam("");
    let (mut acknowledged, mut cut_off, mut links) = (HashSet::new(), 0, HashSet::new());
    for round in 0..50 {
        let server = Server::of(&exam, "--jobs 1");
        let (sender, replies) = mpsc::channel();
        for student in ["ada", "ben", "007"] {
            let (host, link, sender) = (server.host.clone(), server.link(student), sender.clone());
            links.insert(link.clone());
            std::thread::spawn(move || {
                for name in (0..6).map(|turn| format!("{student}-{round}-{turn}")) {
                    let sent = send(&host, request(&link, &name));
                    let was_connected = sent.is_ok();
                    match sent.and_then(|mut stream| status(&mut stream)) {
                        Ok(status) => sender.send((name, Some(status))).unwrap(),
                        Err(_) if was_connected => return sender.send((name, None)).unwrap(),
                        Err(_) => return,
                    }
                }
            });
        }
        drop(sender);
        // The kill comes at another point of another upload each time.
        let first: Vec<_> = replies.iter().take(1 + round % 3).collect();
        std::thread::sleep(Duration::from_micros(round as u64 * 97));
        drop(server);
        for (name, status) in first.into_iter().chain(replies) {
            match status {
                Some(200) => assert!(acknowledged.insert(name)),
                Some(other) => panic!("{name}: {other}"),
                None => cut_off += 1,
            }
        }
    }
    assert!(acknowledged.len() >= 50 && cut_off >= 25 && links.len() == 3, "{cut_off}");
    assert!(acknowledged.is_subset(&kept(&exam.path(""))));
    assert_eq!(result(&exam.grade(""), "ada", "next")["status"], "accepted");
}

#[test]
fn a_full_disk_acknowledges_nothing_unsaved_and_the_server_recovers() {
    if !have(&["unshare"]) {
        return;
    }
    let exam = exam("");
    let script = format!(
        "mkdir disk && mount -t tmpfs -o size=2m tmpfs disk && cp -r *.* problems disk && cd disk \
         && head -c 1000000 /dev/zero > ballast && exec {JUDGE} {SERVE}"
    );
    let mut command = Command::new("unshare");
    command.args(["--map-root-user", "--mount", "sh", "-c", &script]).current_dir(exam.path(""));
    let server = Server::start(&exam, &mut command);

    let (mut acknowledged, mut refused) = (HashSet::new(), 0);
    for turn in 0..45 {
        let name = format!("number-{turn}");
        let link = server.link(["ada", "ben", "007"][turn % 3]);
        match status(&mut send(&server.host, request(&link, &name)).unwrap()).unwrap() {
            200 => assert!(acknowledged.insert(name)),
            507 => refused += 1,
            other => panic!("{other}"),
        }
    }
    assert!(acknowledged.len() > 3 && refused > 3);
    assert_eq!(kept(&server.folder), acknowledged);
    assert_eq!(exam.read("errors.log").matches("could not be stored").count(), 1);
    server.get(&server.link("ada")).is(200, "This counts.");

    fs::remove_file(server.folder.join("ballast")).unwrap();
    server.upload("ada", "next", &[("main", RIGHT)]).is(200, "Stored");
    server.get(&format!("{}/next", server.link("ada"))).is(200, "Passed");
}

#[test]
fn a_worker_that_dies_is_replaced() {
    let exam = exam("");
    let server = Server::of(&exam, "");
    Run::of(Command::new("sh").args(["-c", &format!("kill -9 {}", server.worker())])).exits(0);
    server.upload("ada", "next", &[("main", RIGHT)]).is(200, "Stored");
    server.get(&format!("{}/next", server.link("ada"))).is(200, "Passed");
    assert!(exam.read("errors.log").contains("is replaced"));
}
