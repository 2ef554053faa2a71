//! The parts that pages are made of.

pub mod chart;
pub mod controls;
pub mod facts;
pub mod fields;
mod icons;
mod inputs;
pub mod json;
pub mod layout;
mod picker;
pub mod widgets;
