//! The dashboard over plain HTTP. What needs a browser is in `tests/browser/`.

mod actions;
mod explanations;
mod finding_things;
mod forms;
mod hosted;
mod overview;
mod pages;
mod parts_and_returns;
mod scene;
mod sending_twice;
mod stories;
mod stripe;
mod uploads;
mod viewer;
