//! The routes for webhook endpoints, deliveries and events. The engine does the delivering.

mod deliveries;
mod endpoints;
mod events;

use crate::operation::Operation;

pub fn operations() -> Vec<Operation> {
    [
        endpoints::operations(),
        deliveries::operations(),
        events::operations(),
    ]
    .into_iter()
    .flatten()
    .collect()
}
