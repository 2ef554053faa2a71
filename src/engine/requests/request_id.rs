//! The id that every answer carries in its `Request-Id` header.

use crate::engine::system;
use crate::primitives::id::{Id, Kind, base32};

pub struct Request;

impl Kind for Request {
    const NAME: &'static str = "request";
}

pub type RequestId = Id<Request>;

pub fn new_request_id() -> RequestId {
    Id::named(&base32(system::entropy()))
}
