//! Operations, the catalog that lists them, and the one pipeline that runs them.

mod arguments;
mod arrival;
mod call;
mod catalog;
mod definition;
mod exchange;
mod input;
mod line;
pub mod openapi;
mod pipeline;
mod redact;
mod reply;
mod turns;
mod written;

pub use arguments::check as check_arguments;
pub use arrival::{Arrival, Body, Credential};
pub use call::Call;
pub use catalog::{Api, Catalog, Dialect};
pub use definition::{Context, MAX_DOCUMENT, Method, Operation};
pub use exchange::Ending;
pub use input::{Nothing, Patch};
pub use line::Caller;
pub use pipeline::Pipeline;
pub use reply::{Created, NoContent};
pub use written::check_as_written;
