//! A student's requests to look at an answer again, and the replies to them.

use super::decision::{Decision, RegradeRequest};
use super::entry::Entry;
use super::question::Question;
use super::standing::Standing;

pub struct Exchange<'d> {
    pub(super) entry: &'d Entry,
    pub request: &'d RegradeRequest,
    pub reply: Option<&'d str>,
}

impl<'d> Standing<'d> {
    /// The earliest first.
    pub fn exchanges(&self) -> Vec<Exchange<'d>> {
        let exchange = |entry: &'d Entry| {
            let Decision::RegradeRequest(request) = &entry.decision else { return None };
            let reply = match self.on(&Question::Reply(entry.id.clone())) {
                Some(Decision::RegradeReply(reply)) => Some(&*reply.text),
                _ => None,
            };
            Some(Exchange { entry, request, reply })
        };
        self.0.values().filter_map(|sides| exchange(sides.counted())).collect()
    }
}
