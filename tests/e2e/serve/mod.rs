//! `judge serve`, through real sockets on loopback.

mod browser;
mod client;
mod crowding;
mod durability;
mod policy;
mod privacy;
mod regrading;
mod uploads;
