//! What every call can count on, whichever dialect it speaks and whichever transport carries it.

mod client;
mod fault_case;
mod routes;
mod tool_call;

mod answers;
mod bad_bodies;
mod body_formats;
mod businesses;
mod disconnects;
mod fault_rules;
mod fault_table;
mod fingerprints;
mod five_minutes;
mod holds;
mod keys;
mod late_writes;
mod mcp;
mod order_of_checks;
mod over_tls;
mod parked;
mod races;
mod refused_faults;
mod replays;
mod restarts;
mod storage;
