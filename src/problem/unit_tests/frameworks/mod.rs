//! One file for each framework, and one for what those of a language share.

mod catch2;
mod googletest;
mod junit;
mod native;
mod pytest;
mod python;
mod unittest;

use super::framework::Framework;

/// The first that any file calls for runs them all, so pytest comes before unittest.
pub const ALL: &[&dyn Framework] = &[
    &pytest::Pytest,
    &unittest::Unittest,
    &junit::JUnit,
    &googletest::GoogleTest,
    &catch2::Catch2,
];
