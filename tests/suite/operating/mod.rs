//! Running the server: starting, stopping, outages, stored data, and who gets in.

mod connections;
mod crowding;
mod database_urls;
mod empty_values;
mod hosted;
mod layering;
mod local_access;
mod log;
mod outages;
mod path_prefix;
mod readme;
mod starting;
mod stored_data;
mod tls;
