//! The marking page: a small web server, on this machine only, for reading and marking programs.

mod action;
mod app;
mod desk;
mod evidence;
mod page;
mod pairs;
mod queue;
mod server;
mod trial;

pub use queue::Assignment;
pub use server::Server;
