//! The number of processes.

use super::{assert_fails, room};
use crate::isolation::room::{Way, c_that};
use crate::support::verdicts;

#[test]
fn two_hundred_sleeping_children_are_stopped_and_the_next_case_has_its_full_share() {
    for way in Way::all() {
        let room = room(way, "processes = 64");
        let work = format!(
            r#"prctl(PR_SET_NAME, "{}");
            for (int i = 0; i < (n == 41 ? 200 : 63); i++) {{
                pid_t child = fork();
                if (child < 0) return 3;
                if (child == 0) sleep(60), _exit(0);
            }}
            if (n == 41) wait(0);"#,
            room.badge()
        );
        let result = room.result_of("c", c_that(&work));
        assert_fails(&result, "runtime-error", "status 3");
        assert_eq!(verdicts(&result)[1..], ["accepted"; 2]);
        assert!(room.processes().is_empty());
    }
}
