//! The HTTP plumbing under REST, MCP and the pages: access checks, requests, responses and sockets.

pub mod access;
pub mod handshake;
pub mod hosts;
pub mod media;
pub mod middleware;
pub mod page;
pub mod prefix;
pub mod request;
pub mod response;
pub mod server;
pub mod socket;
mod tls_stream;
