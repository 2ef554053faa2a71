//! Events, and their delivery to an inbox or to a receiver on loopback.

mod callbacks;
mod drain;
mod endpoints;
mod events;
mod faults;
mod inbox;
mod own_machine;
mod receiver;
mod restarts;
mod retries;
mod signatures;
mod subscription;
mod unruly_receivers;
