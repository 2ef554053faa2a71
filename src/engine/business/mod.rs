//! What a business is apart from its data: its row, its clock and its announced changes.

pub mod changes;

pub mod row;

pub mod clock;

pub use row::*;
