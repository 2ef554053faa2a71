//! Operations, the catalog that lists them, and the one pipeline that runs them.

mod arguments;
mod call;
mod catalog;
mod channel;
mod definition;
mod execution;
mod input;
pub mod openapi;
mod pipeline;
mod raw_request;
mod redact;
mod reply;
mod source_text;
mod transactions;

pub use arguments::check as check_arguments;
pub use call::Call;
pub use catalog::{Api, Catalog, Dialect};
pub use channel::Caller;
pub use definition::{Context, MAX_DOCUMENT, Method, MoneyFields, Operation};
pub use execution::ResponseAction;
pub use input::{Nothing, Patch};
pub use pipeline::Pipeline;
pub use raw_request::{Body, Credential, RawRequest};
pub use reply::{Created, NoContent};
pub use source_text::check_as_written;
