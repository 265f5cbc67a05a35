//! Real compilers and runtimes work inside the walls.

use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;

use super::room::{Room, Way, assert_all, c_that};
use crate::support::Exam;

#[test]
fn a_toolchain_under_a_private_home_works_and_shows_nothing_else() {
    let settings = r#"strict = true
        [languages.kit]
        name = "Kit"
        extensions = ["kit"]
        run = "kit {entry}""#;
    for way in Way::all() {
        let room = Room::new(way, settings);
        let [home, step, kit] =
            ["home", "home/kit/lib/step", "home/kit/bin/kit"].map(|path| room.machine.path(path));
        room.machine.write("home/kit/lib/step", "1\n");
        room.machine.write("home/kit/bin/kit", format!("#!/bin/sh\nread step < {step:?}; . $1\n"));
        for (path, mode) in [(&home, 0o700), (&kit, 0o755)] {
            fs::set_permissions(path, Permissions::from_mode(mode)).unwrap();
        }
        let source = format!(
            "cat {home:?}/diary && exit 1; (echo 2 > {step:?}) && exit 2; chmod 666 {step:?}
            read n; echo $((n + step))"
        );
        let before = step.metadata().unwrap().permissions();
        assert_all(&room.result_of("kit", source), "accepted");
        assert_eq!(step.metadata().unwrap().permissions(), before);
    }
}

#[test]
fn every_installed_language_passes_its_self_test_in_the_fallback_mode() {
    let exam = Exam::next("");
    exam.write("problems/next/submissions/accepted/next.c", c_that(""));
    exam.judge("check --sandbox fallback").exits(0).says("fallback").says(" 0 failed");
}
