//! The journal, the key timeline, the audit and the drill.

mod audit_command;
mod audit_repeats;
mod audit_scope;
mod audit_single_calls;
mod drill_books;
mod drill_causes;
mod drill_clients;
mod drill_deep;
mod drill_defaults;
mod drill_money;
mod drill_options;
mod drill_processes;
mod drill_relay;
mod drill_relay_truth;
mod drill_replay;
mod drill_servers;
mod drill_service;
mod drill_stripe;
mod drill_tls;
mod journal;
mod receiver;
mod steps;
mod timeline;
mod upstream;
mod webhook_handlers;
