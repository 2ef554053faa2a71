//! A fault on some calls of one route. Both targets can inject it.

use std::time::Duration;

use super::call::Call;
use super::route::Route;
use crate::engine::faults::{Action, Phase};

#[derive(Debug, Clone)]
pub struct Fault {
    pub route: Route,
    pub phase: Phase,
    pub action: Action,
    /// How many calls on the route pass this phase first.
    pub skip: usize,
    pub times: usize,
    /// For `error`. A 502 is a gateway's, so it does not say `payment_unconfirmed`.
    pub status: Option<u16>,
    /// For `late`.
    pub after: Option<Duration>,
    /// For `hold`: close the connection at once.
    pub hang_up: bool,
}

impl Fault {
    /// Strikes the call that takes the place of `call` when the run that made `calls` is repeated.
    pub fn on(call: &Call, calls: &[Call], phase: Phase, action: Action) -> Self {
        let has_passed_phase = |it: &Call| {
            let has_reached = it
                .reached
                .is_some_and(|reached| reached as u8 >= phase as u8);
            has_reached && it.faulted_in != Some(phase)
        };
        let earlier = calls.iter().take_while(|it| it.sequence < call.sequence);
        Self {
            route: call.route.clone(),
            phase,
            action,
            skip: earlier
                .filter(|it| it.route == call.route && has_passed_phase(it))
                .count(),
            times: 1,
            status: None,
            after: None,
            hang_up: false,
        }
    }

    pub fn with_status(self, status: Option<u16>) -> Self {
        Self { status, ..self }
    }

    pub fn times(self, times: usize) -> Self {
        Self { times, ..self }
    }
}
