//! Opening, copying, listing and removing businesses.

pub mod snapshot;

pub mod cleanup;
pub mod fork;

mod copying;
pub mod directory;
pub mod draft;
pub mod summaries;
pub mod uptime;

pub mod table_walk;
