//! What a program cannot reach, for every kind of user and host.

mod hosts;
mod leftovers;
mod likeness;
mod residents;
pub mod room;
mod toolchains;
mod walls;
