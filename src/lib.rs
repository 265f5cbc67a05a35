//! Grades programming exams. The library exists for the `judge` command and has no other API.

mod archive;
mod evaluate;
mod handin;
mod model;
mod problem;
mod report;
mod sandbox;
mod store;
mod compare;
