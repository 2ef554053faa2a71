//! Operations, the catalog that lists them, and the one pipeline that runs them.

mod arguments;
mod arrival;
mod call;
mod catalog;
mod definition;
mod exchange;
mod input;
pub mod openapi;
mod pipeline;
mod redact;
mod reply;

pub use arguments::check as check_arguments;
pub use arguments::check_exact;
pub use arrival::{Arrival, Body, Credential};
pub use call::Call;
pub use catalog::{Api, Catalog, Dialect};
pub use definition::{Context, Method, Operation};
pub use exchange::Ending;
pub use input::{Nothing, Patch};
pub use pipeline::{Caller, Pipeline};
pub use reply::{Created, NoContent};
