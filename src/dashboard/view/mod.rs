//! The parts that pages are made of.

pub mod chart;
pub mod controls;
pub mod fields;
mod icons;
pub mod json;
pub mod layout;
pub mod widgets;
