//! What REST, MCP and the pages share: who gets in, a request's parts, and ending a connection.

pub mod gate;
pub mod page;
pub mod request;
pub mod response;
pub mod socket;
