//! One file for each command: its arguments, whose comments are its `--help`, and what it does.

pub mod adjust;
pub mod check;
pub mod clean;
pub mod explain;
pub mod export;
pub mod extend;
pub mod generate;
pub mod grade;
pub mod init;
pub mod kit;
pub mod manual;
pub mod mark;
pub mod merge;
pub mod new;
pub mod package;
pub mod review;
pub mod serve;
pub mod set_score;
pub mod similar;
pub mod solve;
pub mod stress;
pub mod test;
pub mod undo;
pub mod validate;
