//! An instructor's own problem, from `judge new` to a graded class.

use crate::support::{Exam, have, result};

#[test]
fn a_new_problem_works_with_every_command() {
    if !have(&["python3"]) {
        return;
    }
    let exam = Exam::of(&["largest"], "[allowances]\ninput-file = 0.9");
    exam.judge("new problems/largest").exits(0);
    exam.judge("new problems/largest").exits(2).says("already exists");
    exam.judge("new problems/card-flip").exits(2).says("is a built-in problem");
    exam.judge("check largest").exits(0).says("0 failed, 0 skipped");

    let input = exam.judge("gen largest --seed 3").exits(0).stdout;
    assert_eq!(exam.judge("gen largest --seed 3").stdout, input);
    exam.write("made.in", input).write("good.in", "2\n5 8\n").write("bad.in", "3\n5 8\n");
    exam.judge("validate largest made.in").exits(0);
    exam.judge("validate largest bad.in").exits(1).says("n must count the numbers");
    assert_eq!(exam.judge("solve largest good.in").exits(0).stdout, "8\n");

    let from_file = "print(max(map(int, open('input.txt').read().split()[1:])))";
    exam.write("submissions/ada/largest.py", from_file);
    exam.write("submissions/bob/largest.py", "input()\nprint(max(0, *map(int, input().split())))");
    exam.judge("stress largest submissions/ada/largest.py --seed 1 --runs 3").exits(0);
    exam.judge("stress largest submissions/bob/largest.py --seed 0 --group small").exits(1);

    let results = exam.grade("");
    let (ada, bob) = (result(&results, "ada", "largest"), result(&results, "bob", "largest"));
    assert_eq!(ada["allowances"][0], "input-file");
    assert_eq!(ada["score"], 90.0);
    assert_eq!(bob["counterexample"]["input"], "1\n-1\n");
}
