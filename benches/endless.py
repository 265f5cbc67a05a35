"""What a program that never ends costs in CPU, all told, as a multiple of its time limit."""

from common import cpu_of_children, grade, hand_in, known_programs, outcomes, scratch_exam, write

PROBLEM = "magic-cards"

# Each with its time limit in seconds.
LOOPS = {
    "loop.c": (3, "int main(void) { for (volatile int n = 0;; n++) {} }"),
    "loop.cpp": (3, "#include <iostream>\nint main() { for (int n;;) std::cin >> n; }"),
    "Loop.java": (9, "class Loop { public static void main(String[] a) { while (true) {} } }"),
    "loop.py": (6, "n = int(input())\nwhile n > 0:\n    n += 1"),
    "loop.php": (6, "<?php $n = 1; while ($n > 0) $n++;"),
}


def main() -> None:
    for name, (limit, source) in LOOPS.items():
        with scratch_exam([PROBLEM]) as exam:
            # A first student pays for what the whole class shares.
            hand_in(exam, 0, PROBLEM, known_programs(PROBLEM, "accepted", name.split(".")[1])[0])
            grade(exam)
            write(exam / "submissions/student-0001" / PROBLEM / name, source)
            before = cpu_of_children()
            grade(exam)
            seconds = cpu_of_children() - before
            assert [result["status"] for result in outcomes(exam)] == ["accepted", "failed"]
        print(f"{name:10} {seconds:5.1f} s  {seconds / limit:.1f} time limits", flush=True)


if __name__ == "__main__":
    main()
