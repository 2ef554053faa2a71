//! The result of a drill. [`text`], [`json`], [`junit`] and [`html`] each show it.

pub mod html;
pub mod json;
pub mod junit;
mod summary;
pub mod text;

pub use self::summary::Report;
