//! Operations, the catalog that lists them, and the one pipeline that runs them.

mod arguments;
mod catalog;
mod channel;
mod checked_request;
mod definition;
pub mod dialect;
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
pub use catalog::Catalog;
pub use channel::Caller;
pub use checked_request::CheckedRequest;
pub use definition::{Context, MAX_DOCUMENT, Method, MoneyFields, Operation, Untyped};
pub use execution::ResponseAction;
pub use input::{Nothing, Patch};
pub use pipeline::Pipeline;
pub use raw_request::{Body, Credential, RawRequest};
pub use reply::{Created, NoContent};
pub use source_text::check_as_written;
