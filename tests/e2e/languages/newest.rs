//! Programs as today's compilers take them. `NEWEST_TOOLS` names a conda-forge environment with
//! the newest GCC, JDK, Python and .NET, as `.ci/run` makes one.

use std::os::unix::fs::{PermissionsExt, symlink};
use std::path::{Path, PathBuf};
use std::{env, fs};

use serde_json::Value;

use crate::support::{Exam, Run, have, result, skip};

/// The folders to put first on the `PATH`.
fn newest_tools() -> Option<[PathBuf; 2]> {
    let Some(prefix) = env::var_os("NEWEST_TOOLS") else {
        skip("NEWEST_TOOLS is not set");
        return None;
    };
    Some(["bin", "lib/dotnet"].map(|folder| Path::new(&prefix).join(folder)))
}

fn grade_with(exam: &Exam, tools: &[PathBuf]) -> Value {
    let usual = env::var_os("PATH").unwrap();
    let path = env::join_paths(tools.iter().cloned().chain(env::split_paths(&usual))).unwrap();
    Run::of(exam.command("grade").env("PATH", path)).exits(0);
    exam.results()
}

/// Each program adds `STEP` to its input. It must pass when that is 1, and fail when it is 2.
#[track_caller]
fn assert_judged(tools: &[PathBuf], programs: &[(&str, &str)]) {
    let exam = Exam::next("[judging]\ncounterexamples = false");
    for (at, (name, source)) in programs.iter().enumerate() {
        for step in ["1", "2"] {
            exam.write(&format!("submissions/{at}-{step}/{name}"), source.replace("STEP", step));
        }
    }
    let results = grade_with(&exam, tools);
    for at in 0..programs.len() {
        for (step, status) in [(1, "accepted"), (2, "failed")] {
            let result = result(&results, &format!("{at}-{step}"), "next");
            assert_eq!(result["status"], status, "{result}");
        }
    }
}

#[test]
fn c_23_and_cpp_23_are_built_as_such() {
    let Some(tools) = newest_tools() else { return };
    let c = r#"#include <stdio.h>
        int main() { constexpr int step = STEP; auto n = 0; bool read = scanf("%d", &n);
        if (read && stdin != nullptr) printf("%d\n", n + step); }"#;
    let only_bool = r#"#include <stdio.h>
        int main() { int n; bool read = scanf("%d", &n); if (read == true) printf("%d\n", n + STEP); }"#;
    let cpp = "#include <iostream>\n#include <print>
        int main() { int n; std::cin >> n; std::println(\"{}\", n + STEP); }";
    assert_judged(&tools, &[("next.c", c), ("next.c", only_bool), ("next.cpp", cpp)]);
}

#[test]
fn a_missing_stdlib_h_costs_nothing_even_in_a_strict_exam() {
    let Some(tools) = newest_tools() else { return };
    let source = r#"#include <stdio.h>
        int main() { int *n = malloc(4); scanf("%d", n); printf("%d\n", abs(*n) + STEP); }"#;
    let exam = Exam::next("strict = true");
    exam.write("submissions/a/next.c", source.replace("STEP", "1"));
    assert_eq!(result(&grade_with(&exam, &tools), "a", "next")["score"], 100.0);
}

#[test]
fn a_compact_java_file_may_have_any_name_and_a_helper_with_a_main() {
    let Some(tools) = newest_tools() else { return };
    let compact = "void main() { IO.println(Integer.parseInt(IO.readln()) + STEP); }";
    let with_helper = "class Helper { public static void main(String[] a) { IO.println(0); } }
        public class Next { void main() { IO.println(Integer.parseInt(IO.readln()) + STEP); } }";
    assert_judged(&tools, &[("next-1.java", compact), ("Next.java", with_helper)]);
}

#[test]
fn c_sharp_may_be_as_dotnet_new_writes_it() {
    let Some(tools) = newest_tools() else { return };
    let source = "List<int> steps = [STEP];\nConsole.WriteLine(int.Parse(Console.ReadLine()!) + steps.Sum());";
    assert_judged(&tools, &[("Program.cs", source)]);
}

#[test]
fn python_may_have_a_pool_of_workers() {
    let Some(tools) = newest_tools() else { return };
    let source = "from multiprocessing import Pool\ndef step(n): return n + STEP
if __name__ == '__main__':\n    with Pool(2) as pool: print(*pool.map(step, [int(input())]))";
    assert_judged(&tools, &[("next.py", source)]);
}

#[test]
fn rust_may_be_of_the_2024_edition() {
    if have(&["rustc"]) {
        let source = "fn main() { if let Some(Ok(line)) = std::io::stdin().lines().next()
            && let Ok(n) = line.parse::<u8>() { print!(\"{}\", n + STEP) } }";
        assert_judged(&[], &[("next.rs", source)]);
    }
}

#[test]
fn tools_may_stand_behind_links_and_shims() {
    if !have(&["javac"]) {
        return;
    }
    let (home, real) = (Exam::empty(), |tool| which::which(tool).unwrap());
    fs::set_permissions(home.path(""), fs::Permissions::from_mode(0o755)).unwrap();
    // A version manager's shim reads settings that the sandbox does not show.
    home.write("settings/java", real("java").parent().unwrap().to_str().unwrap());
    for tool in ["java", "javac"] {
        let (settings, shim) = (home.path("settings/java"), format!("shims/{tool}"));
        home.write(&shim, format!("#!/bin/sh\nexec \"$(cat {settings:?})/{tool}\" \"$@\"\n"));
        fs::set_permissions(home.path(&shim), fs::Permissions::from_mode(0o755)).unwrap();
    }
    // Homebrew reaches a tool through a link to a link to its folder.
    home.write("Cellar/gcc/12/bin/.keep", "").write("opt/.keep", "").write("bin/.keep", "");
    symlink(real("gcc"), home.path("Cellar/gcc/12/bin/gcc")).unwrap();
    symlink("../Cellar/gcc/12", home.path("opt/gcc")).unwrap();
    symlink("../opt/gcc/bin/gcc", home.path("bin/gcc")).unwrap();

    let java = "class A { public static void main(String[] a) {
        System.out.print(new java.util.Scanner(System.in).nextInt() + STEP); } }";
    let c = r#"int main() { int n; scanf("%d", &n); printf("%d", n + STEP); }"#;
    assert_judged(&[home.path("shims"), home.path("bin")], &[("A.java", java), ("a.c", c)]);
}
