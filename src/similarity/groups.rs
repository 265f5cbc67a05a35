//! Joins pairs into groups.

/// Sets of programs, each a tree whose root is its lowest number.
pub struct Groups {
    parents: Vec<usize>,
}

impl Groups {
    /// Each program starts alone.
    pub fn new(programs: usize) -> Self {
        Self { parents: (0..programs).collect() }
    }

    /// Returns whether the two were apart until now.
    pub fn join(&mut self, pair: [usize; 2]) -> bool {
        let [a, b] = pair.map(|program| self.root(program));
        self.parents[a.max(b)] = a.min(b);
        a != b
    }

    /// Those of two or more, in the order of their first members.
    pub fn into_lists(mut self) -> Vec<Vec<usize>> {
        let mut lists = vec![Vec::new(); self.parents.len()];
        for program in 0..lists.len() {
            lists[self.root(program)].push(program);
        }
        lists.retain(|members| members.len() > 1);
        lists
    }

    fn root(&mut self, mut program: usize) -> usize {
        while self.parents[program] != program {
            self.parents[program] = self.parents[self.parents[program]];
            program = self.parents[program];
        }
        program
    }
}
