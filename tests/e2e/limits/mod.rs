//! Each limit gives its own verdict, whatever else the machine is doing.

mod compiling;
mod interrupts;
mod load;
mod memory;
mod output;
mod processes;
mod time;

use serde_json::Value;

use crate::isolation::room::{Room, Way, assert_all, c_that};
use crate::support::verdicts;

/// No allowance is tried and no failing input is sought, so each case runs once.
const PLAIN: &str = "strict = true\n[judging]\ncounterexamples = false";

fn room(way: Way, limits: &str) -> Room {
    Room::new(way, &format!("{PLAIN}\n[limits]\n{limits}"))
}

/// Asserts the verdict of the sample, and part of its reason.
#[track_caller]
fn assert_fails(result: &Value, verdict: &str, reason: &str) {
    let sample = &result["cases"][0];
    assert_eq!(sample["verdict"], verdict, "{sample} {}", result["message"]);
    assert!(sample["failure"]["summary"].as_str().unwrap().contains(reason), "{sample}");
}

/// In both modes, `work` on the sample earns the verdict, and the cases after it do not suffer.
#[track_caller]
fn is_stopped(limits: &str, work: &str, verdict: &str, reason: &str) {
    for way in Way::MODES {
        let result =
            room(way, limits).result_of("c", c_that(&format!("if (n == 41) {{ {work} }}")));
        assert_fails(&result, verdict, reason);
        assert_eq!(verdicts(&result)[1..], ["accepted"; 2]);
    }
}

#[track_caller]
fn is_accepted(limits: &str, source: &str) {
    for way in Way::MODES {
        assert_all(&room(way, limits).result_of("c", source), "accepted");
    }
}
