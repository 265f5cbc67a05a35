//! Reads what compilers, runtimes and sanitizers say of a failure, and puts it in plain words.
//! Nothing here runs a program.

pub mod compiler;
mod finding;
pub mod sanitizer;
#[cfg(test)]
mod tests;
pub mod traceback;

pub use finding::{Finding, Place};
