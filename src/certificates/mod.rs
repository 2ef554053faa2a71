//! What a server shows over TLS, and the files with which its clients trust that.

pub mod authority;
mod files;
mod java_store;
pub mod names;
pub mod server_settings;
pub mod trust_files;
