//! The dashboard over plain HTTP. What needs a browser is in `tests/browser/`.

mod actions;
mod hosted;
mod pages;
mod scene;
mod viewer;
