//! A running server: what it keeps in memory, and its handle on each business.

pub mod tenant;

pub mod state;
