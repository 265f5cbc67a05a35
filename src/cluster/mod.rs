//! Sharing a class among machines. Each does its shard into the store, and a plain grading then
//! finds all its work done, so the scheduler is needed for nothing but starting them.

pub mod slurm;

use std::str::FromStr;

/// The `index`th of `count` shares of a class, counting from 1.
#[derive(Debug, Clone, Copy)]
pub struct Shard {
    pub index: usize,
    pub count: usize,
}

impl Shard {
    pub fn of<T>(self, class: Vec<T>) -> Vec<T> {
        class.into_iter().skip(self.index - 1).step_by(self.count).collect()
    }
}

impl FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let numbers = text
            .split_once('/')
            .and_then(|(index, count)| Some((index.parse().ok()?, count.parse().ok()?)));
        let shard = numbers.map(|(index, count)| Self { index, count });
        shard
            .filter(|shard| (1..=shard.count).contains(&shard.index))
            .ok_or("expected I/N with I from 1 to N, such as 2/8")
    }
}
