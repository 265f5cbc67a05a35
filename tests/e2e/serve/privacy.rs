//! A link gives its own student's work, the kit, and nothing else.

use std::os::unix::fs::PermissionsExt;

use super::client::{RIGHT, Server, ask, exam, form};

const MARK: &str = "kept-to-ben";

#[test]
fn one_students_link_gives_nothing_of_anothers_nor_of_the_hidden_cases() {
    let exam = exam("");
    exam.write("problems/next/data/secret/2.in", "86753\n");
    exam.write("problems/next/data/secret/2.ans", "86754\n");
    exam.write("problems/next/statement/problem.en.md", "Print the **next** number.");
    exam.write("problems/next/statement/solution.md", "86754");
    let server = Server::of(&exam, "");
    let (ada, ben) = (server.link("ada"), server.link("ben"));
    server.upload("ben", "next", &[(MARK, &format!("#!/bin/sh\necho {MARK}"))]).is(200, MARK);

    // Her program prints its input, and whatever it can read of the exam.
    let folder = exam.path("").display().to_string();
    let spy = format!(
        "#!/bin/sh\necho $(cat; cd {folder} && cat links.csv link-secrets.toml \
         submissions/*/*/*/* problems/*/data/secret/*)"
    );
    let mut seen = vec![server.upload("ada", "next", &[("spy", &spy)]).is(200, "+ 41\n")];
    seen.push(server.get(&ada).is(200, "<strong>next</strong>"));
    seen.push(server.get(&format!("{ada}/next/files/data/sample/1.in")).is(200, "41"));
    let stored = exam.path("submissions/ben/next").read_dir().unwrap().next().unwrap().unwrap();
    let stored = stored.file_name().into_string().unwrap();
    for path in [
        format!("{ada}/next/uploads/1/{MARK}"),
        format!("{ada}/next/uploads/1/../../../ben/next/{stored}/{MARK}"),
        format!("{ada}/next/uploads/1/..%2F..%2F..%2Fben%2Fnext%2F{stored}%2F{MARK}"),
        format!("{ada}/next/uploads/1/{}", exam.path("links.csv").display()),
        format!("{ada}/next/files/data/secret/2.in"),
        format!("{ada}/next/files/statement/solution.md"),
        format!("{ada}/next/files/../../links.csv"),
        format!("{ada}/../ben"),
        ada[..ada.len() - 1].to_owned(),
        format!("/{}", server.instructor.split_once('/').unwrap().1),
        "/".into(),
        "/ben".into(),
        "/links.csv".into(),
    ] {
        seen.push(server.get(&path).is(404, ""));
    }
    for answer in seen {
        let text = answer.text();
        for secret in [MARK, "Ben", &ben[1..], "8675"] {
            assert!(!text.contains(secret), "{secret} in {text}");
        }
        assert!(answer.head.contains("referrer-policy: no-referrer"));
    }

    let logs = server.greeting.clone() + &exam.read("errors.log");
    assert!(ada.len() > 32 && !logs.contains(&ada[1..]) && !logs.contains(&ben[1..]));
    for private in ["links.csv", "link-secrets.toml"] {
        assert_eq!(exam.path(private).metadata().unwrap().permissions().mode() & 0o077, 0);
    }
}

#[test]
fn the_instructors_page_needs_its_own_secret_and_text_stays_text() {
    let exam = exam("");
    exam.write("class.csv", "id,name\nada,=1+<i>Ada</i>\n");
    let server = Server::of(&exam, "");
    assert!(exam.read("links.csv").starts_with("id,name,link\nada,'=1+"));
    let prints = "#!/bin/sh\nprintf '<i>x</i>\\033[2J'";
    let reply = server.upload("ada", "next", &[("<i>a", prints)]).is(200, "\\u{1b}[2J");
    assert!(!reply.body.contains(&0x1b));

    let (host, secret) = server.instructor.split_once('/').unwrap();
    let get =
        |path: &str| ask(host, format!("GET {path} HTTP/1.1\r\nHost: {host}\r\n\r\n")).unwrap();
    get(&format!("{}/", server.link("ada"))).is(403, "");
    let announce = |origin: &str| {
        let headers = format!("Host: {host}\r\nOrigin: http://{origin}\r\n");
        ask(host, form(&format!("/{secret}"), &headers, &[("text", "Use <i>long</i>")])).unwrap()
    };
    announce("elsewhere.invalid").is(403, "");
    announce(host).is(303, "");
    let pages =
        [get(&format!("/{secret}")).is(200, "passes 0 of 1"), server.get(&server.link("ada"))];
    for page in pages {
        assert!(
            page.text().matches("Use &#60;i&#62;long").count() == 1 && !page.text().contains("<i>")
        );
    }
    let download = server.get(&format!("{}/next/uploads/1/%3Ci%3Ea", server.link("ada")));
    assert!(download.is(200, prints).head.contains("content-disposition: attachment"));

    let link = server.link("ada");
    drop(server);
    let server = Server::of(&exam, "");
    server.get(&link).is(200, "Use &#60;i&#62;long");
    server.upload("ada", "next", &[("a", RIGHT)]).is(200, "upload 2");
}
