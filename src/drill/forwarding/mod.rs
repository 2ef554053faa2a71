//! Passing a request on unchanged, as the relay and the front door both do.

mod client;
mod conversion;

pub use self::client::{Forwarded, Forwarder, MAX_BODY};
pub use self::conversion::{from_actix, to_actix};
