//! The judge's handle on a runtime that stays up in a helper. `helper/resident.rs` has its duties.

use std::sync::{Mutex, PoisonError, Weak};

use super::connection::Connection;
use super::wire::Order;
use super::{Job, Outcome, Pool, Sandbox, terminal};

/// A request must fit a pipe.
const LONGEST_REQUEST: usize = 60 << 10;

/// Dropping it ends the runtime.
pub struct Resident {
    connection: Option<Connection>,
    pool: Weak<Mutex<Pool>>,
}

impl Sandbox {
    /// Starts a runtime, and waits until it is ready. `None` if it never is.
    pub fn settle(&self, start: &Job) -> Option<Resident> {
        let connection = Some(self.can_observe.then(|| self.take_helper().ok())??);
        let mut resident = Resident { connection, pool: std::sync::Arc::downgrade(&self.pool) };
        let terminal = start.at_terminal.then(terminal::open).transpose().ok()?;
        let _shared = self.machine.read().unwrap_or_else(PoisonError::into_inner);
        resident.obey(&Order::Settle(start.clone()), terminal.unwrap_or_default())?;
        Some(resident)
    }

    /// Has the resident do `request` in place of the job's command. `None` if the job came anywhere
    /// near a limit, or left anything behind: the resident is then gone, and the job must be run.
    pub fn ask(&self, resident: &mut Resident, job: Job, request: &[String]) -> Option<Outcome> {
        let request: String = request.iter().map(|word| format!("{word}\0")).collect();
        let order =
            (1..=LONGEST_REQUEST).contains(&request.len()).then_some(Order::Ask(job, request));
        let _shared = self.machine.read().unwrap_or_else(PoisonError::into_inner);
        resident.obey(&order?, vec![])?
    }
}

impl Resident {
    /// `None` if the runtime is gone.
    fn obey(&mut self, order: &Order, pipes: Vec<std::os::fd::OwnedFd>) -> Option<Option<Outcome>> {
        let connection = self.connection.take()?;
        let finished = connection.obey(order, pipes).ok()?;
        self.connection = finished.reusable.then_some(connection);
        finished.has_resident.then_some(finished.outcome)
    }
}

impl Drop for Resident {
    fn drop(&mut self) {
        self.obey(&Order::Dismiss, vec![]);
        if let Some((connection, pool)) = self.connection.take().zip(self.pool.upgrade()) {
            pool.lock().unwrap_or_else(PoisonError::into_inner).idle.push(connection);
        }
    }
}
