//! The evidence behind `docs/guarantees.md`. Each test is short here, and a variable makes it long.

mod crashes;
mod heavy_use;
mod line;
mod scale;
mod several_servers;
mod simulation;
