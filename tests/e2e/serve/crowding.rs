//! Slow, oversized and malformed requests get their refusal, and hold nobody else up.

use std::io::{ErrorKind, Read};
use std::net::TcpStream;
use std::process::Command;

use super::client::{Answer, RIGHT, SERVE, Server, ask, exam, send, status, upload};
use crate::support::JUDGE;

fn is_still_waiting(mut stream: &TcpStream) -> bool {
    stream.set_nonblocking(true).unwrap();
    let read = stream.read(&mut [0]);
    stream.set_nonblocking(false).unwrap();
    read.is_err_and(|error| error.kind() == ErrorKind::WouldBlock)
}

#[test]
fn stalled_requests_are_timed_out_while_others_are_served() {
    let exam = exam("");
    let server = Server::of(&exam, "");
    let request = upload(&format!("{}/next", server.link("ben")), &[("a", RIGHT)]);
    let stall = |length| send(&server.host, &request[..length]).unwrap();
    let silent: Vec<_> = (0..100).map(|at| stall(at % 20)).collect();
    let half_sent: Vec<_> = (0..16).map(|_| stall(request.len() - 12)).collect();

    let mut other =
        send(&server.host, request.replace(&server.link("ben"), &server.link("ada"))).unwrap();
    assert_eq!(status(&mut other).unwrap(), 200);
    assert!(half_sent.iter().all(is_still_waiting));
    server.get(&server.link("ben")).is(429, "16 requests at once");

    for stream in half_sent {
        Answer::read(stream).unwrap().is(408, "Nothing was stored");
    }
    for mut stream in silent {
        stream.read_to_end(&mut Vec::new()).unwrap();
    }
    server.upload("ben", "next", &[("a", RIGHT)]).is(200, "upload 1");
}

#[test]
fn more_idle_connections_than_there_is_room_for_lock_nobody_out() {
    let exam = exam("");
    // So few descriptors leave room for 44 connections.
    let mut command = Command::new("sh");
    command
        .args(["-c", &format!("ulimit -n 600 && exec {JUDGE} {SERVE}")])
        .current_dir(exam.path(""));
    let server = Server::start(&exam, &mut command);
    let idle: Vec<_> = (0..200).map(|_| send(&server.host, "GET /").unwrap()).collect();
    server.get(&server.link("ada")).is(200, "Ada Example");
    assert!(!is_still_waiting(&idle[0]) && is_still_waiting(&idle[199]));
}

#[test]
fn what_is_too_large_or_malformed_is_refused_clearly_and_stores_nothing() {
    let exam = exam("");
    let server = Server::of(&exam, "");
    let path = format!("{}/next", server.link("ada"));
    let (large, whole) = ("#".repeat(9 << 20), upload(&path, &[("a", RIGHT)]));
    let post = format!("POST {path} HTTP/1.1\r\n");
    let chunked = format!("{post}Transfer-Encoding: chunked\r\n\r\n");
    for (request, status, says) in [
        (upload(&path, &[("a", &large)]), 413, "over 8 MiB"),
        (format!("{post}Content-Length: 99999999999\r\n\r\n"), 413, "over 8 MiB"),
        (format!("{chunked}{:x}\r\n{large}\r\n0\r\n\r\n", large.len()), 413, "over 8 MiB"),
        (upload(&path, &[("a", "x"); 201]), 413, "more than 200 files"),
        (upload(&path, &[(&"a".repeat(300), RIGHT)]), 400, "over 255 bytes"),
        (upload(&path, &[("..", RIGHT)]), 400, "no name"),
        (whole.replace("--cut--", "--cat--"), 400, "damaged form"),
        (format!("{chunked}zz\r\n"), 400, "cut short"),
        (format!("{post}X: {}\r\n\r\n", "x".repeat(40_000)), 431, ""),
        (format!("{post}Content-Length: -1\r\n\r\n"), 400, ""),
        (format!("DELETE {path} HTTP/1.1\r\n\r\n"), 405, ""),
        ("\x16\x03\x01 no HTTP at all\r\n\r\n".into(), 400, ""),
    ] {
        ask(&server.host, request).unwrap().is(status, says);
    }
    ask(&server.host, whole).unwrap().is(200, "upload 1").is(200, "Passed");
}

#[test]
fn a_flood_of_endless_loops_is_limited_and_others_are_tested_first() {
    let exam = exam("[limits]\ntime = 1");
    let server = Server::of(&exam, "--jobs 1");
    let path = format!("{}/next", server.link("ben"));
    let statuses: Vec<_> = (0..70)
        .map(|n| upload(&path, &[("a", &format!("#!/bin/sh\nwhile :; do : {n}; done"))]))
        .map(|request| status(&mut send(&server.host, request).unwrap()).unwrap())
        .collect();
    assert!(statuses[0] == 200 && statuses.contains(&429), "{statuses:?}");
    server.upload("ada", "next", &[("a", RIGHT)]).is(200, "Stored");
    server.get(&format!("{}/next", server.link("ada"))).is(200, "Passed");
}
