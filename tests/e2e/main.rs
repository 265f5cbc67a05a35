//! Drives the `judge` command as its users do: real compilers, the real sandbox, real files.

mod habits;
mod support;
mod unit_tests;

mod adjustments;
mod allowances;
mod cache;
mod commands;
mod decisions;
mod diagnosis;
mod functions;
mod grading;
mod guides;
mod hand_ins;
mod isolation;
mod kinds;
mod kit;
mod languages;
mod limits;
mod marking;
mod packages;
mod regrades;
mod reports;
mod rules;
mod secrecy;
mod serve;
mod shrinking;
mod similar;
mod slurm;
