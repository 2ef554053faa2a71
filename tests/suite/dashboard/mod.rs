//! The dashboard over plain HTTP. What needs a browser is in `tests/browser/`.

mod actions;
mod explanations;
mod finding_things;
mod forms;
mod hosted;
mod overview;
mod pages;
mod scene;
mod sending_twice;
mod stories;
mod stripe;
mod viewer;
