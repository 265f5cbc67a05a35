"""What counterexamples add to grading a class in which a third of the programs are wrong."""

import itertools

from common import PROBLEMS, configure, grade, hand_in, known_programs, outcomes, scratch_exam


def main() -> None:
    with scratch_exam() as exam:
        for problem in PROBLEMS:
            wrong = known_programs(problem, "wrong_answer") + known_programs(
                problem, "run_time_error"
            )
            for place, model in enumerate(wrong):
                # Two right programs in the same language, so that the wrong ones are a third of
                # the work as well as of the count.
                right = known_programs(problem, "accepted", model.suffix[1:])[0]
                for student, program in zip(itertools.count(3 * place), [model, right, right]):
                    hand_in(exam, student, problem, program)
        seconds = {}
        for setting in ["false", "true"]:
            configure(exam, PROBLEMS, f"[judging]\ncounterexamples = {setting}")
            seconds[setting] = min(grade(exam, "--no-cache") for _ in range(2))
        graded = [result for result in outcomes(exam) if result["cases"]]
    shrunk = sum("counterexample" in result for result in graded)
    print(f"{len(graded)} programs, {shrunk} with a counterexample")
    print(f"  without  {seconds['false']:5.1f} s")
    print(f"  with     {seconds['true']:5.1f} s  {seconds['true'] / seconds['false'] - 1:+.0%}")


if __name__ == "__main__":
    main()
