//! Random programs, written so that one seed gives the same logic under any names and layout.

use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng;

const OPERATORS: [&str; 9] = ["+", "-", "*", "/", "%", "<<", "&", "|", "^"];
const FUNCTIONS: usize = 3;

/// How a language writes a function, a branch and an assignment, and calls the functions.
pub struct Dialect {
    pub file: &'static str,
    function: &'static str,
    branch: &'static str,
    assignment: &'static str,
    whole: &'static str,
}

const fn with_braces(file: &'static str, function: &'static str, whole: &'static str) -> Dialect {
    Dialect { file, function, branch: "  if (TEST) {\n  BODY  }\n", assignment: "  SET;\n", whole }
}

const TYPED: &str = "int NAME(int ~0, int ~1, int ~2) {\nBODY  return ~0;\n}\n";
const UNTYPED: &str = "function NAME(~0, ~1, ~2) {\nBODY  return ~0;\n}\n";
pub const C: Dialect = with_braces("a.c", TYPED, "BODYint main() { return CALLS; }\n");

pub const DIALECTS: [Dialect; 14] = [
    C,
    with_braces("a.cpp", TYPED, "using namespace std;\nBODYint main() { cout << CALLS; }\n"),
    with_braces("A.java", TYPED, "class A {\nBODYvoid main() { print(CALLS); }\n}\n"),
    with_braces("a.cs", TYPED, "class A {\nBODYvoid Main() { Write(CALLS); }\n}\n"),
    with_braces("a.php", UNTYPED, "<?php\nBODYecho CALLS;\n"),
    with_braces("a.js", UNTYPED, "BODYconsole.log(CALLS)\n"),
    with_braces("a.sh", "function NAME() {\nBODY}\n", "BODYecho CALLS\n"),
    with_braces("a.rs", "fn NAME(~0: i32) -> i32 {\nBODY  ~0\n}\n", "BODYfn main() { CALLS; }\n"),
    with_braces("a.go", "func NAME(~0 int) int {\nBODY}\n", "BODYfunc main() { CALLS }\n"),
    PYTHON,
    Dialect { file: "a.py2", ..PYTHON },
    Dialect {
        file: "a.rb",
        function: "def NAME(~0, ~1, ~2)\nBODYend\n",
        branch: "  if TEST\n  BODY  end\n",
        ..PYTHON
    },
    Dialect {
        file: "a.pas",
        function: "function NAME(~0, ~1, ~2: integer): integer;\nbegin\nBODYend;\n",
        branch: "  if TEST then\n  BODY",
        assignment: "  SET;\n",
        whole: "program a;\nBODYbegin writeln(CALLS) end.\n",
    },
    Dialect {
        file: "a.sql",
        function: "create view NAME(~0, ~1, ~2) as select\nBODY  ~0 from t;\n",
        branch: "  case when TEST then\n  BODY  1 end,\n",
        assignment: "  SET,\n",
        whole: "BODYselect CALLS;\n",
    },
];

const PYTHON: Dialect = Dialect {
    file: "a.py",
    function: "def NAME(~0, ~1, ~2):\nBODY  return ~0\n",
    branch: "  if TEST:\n  BODY",
    assignment: "  SET\n",
    whole: "import sys\nBODYprint(CALLS)\n",
};

impl Dialect {
    pub fn program(&self, seed: u64) -> String {
        self.whole(&self.functions(seed), "v")
    }

    /// The same program with other names, its functions reversed, and two that nothing calls.
    pub fn disguised(&self, seed: u64) -> String {
        let mut functions = self.functions(seed);
        functions.reverse();
        for at in [0, 2] {
            functions.insert(
                at,
                self.function(&format!("spare{at}"), &mut Pcg32::new(!seed, at as u64)),
            );
        }
        self.whole(&functions, "other").replace('\n', "\r\n\r\n").replace(" = ", "=")
    }

    fn whole(&self, functions: &[String], prefix: &str) -> String {
        let calls: Vec<_> = (0..FUNCTIONS).map(|at| format!("~f{at}(1, 2, 3)")).collect();
        let text = self.whole.replace("BODY", &functions.concat());
        text.replace("CALLS", &calls.join(" + ")).replace('~', prefix)
    }

    fn functions(&self, seed: u64) -> Vec<String> {
        let mut dice = Pcg32::new(seed, 0);
        (0..FUNCTIONS).map(|at| self.function(&format!("~f{at}"), &mut dice)).collect()
    }

    fn function(&self, name: &str, dice: &mut Pcg32) -> String {
        let mut body = String::new();
        for _ in 0..4 {
            let set = format!("~{} = {}", dice.next_u32() % 3, expression(dice));
            let set = self.assignment.replace("SET", &set);
            body += &match dice.next_u32() % 2 {
                0 => self.branch.replace("TEST", &expression(dice)).replace("BODY", &set),
                _ => set,
            };
        }
        self.function.replace("NAME", name).replace("BODY", &body)
    }
}

fn expression(dice: &mut Pcg32) -> String {
    let mut roll = |sides: usize| dice.next_u32() as usize % sides;
    let mut text = format!("~{}", roll(3));
    for _ in 0..=roll(3) {
        let operand = if roll(2) == 0 { roll(20).to_string() } else { format!("~{}", roll(3)) };
        text += &format!(" {} {operand}", OPERATORS[roll(OPERATORS.len())]);
    }
    text
}
