//! Running the server: starting, stopping, outages, stored data, and who gets in.

mod crowding;
mod hosted;
mod layering;
mod local_access;
mod outages;
mod readme;
mod starting;
mod stored_data;
