//! The HTTP plumbing under REST, MCP and the pages: access checks, requests, responses and sockets.

pub mod access;
pub mod page;
pub mod request;
pub mod response;
pub mod server;
pub mod socket;
