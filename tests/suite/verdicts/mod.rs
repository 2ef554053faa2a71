//! The journal, the key timeline, the audit and the drill.

mod audit_command;
mod audit_habits;
mod audit_repeats;
mod audit_scope;
mod drill_clients;
mod drill_options;
mod drill_processes;
mod journal;
mod receiver;
mod steps;
mod timeline;
mod webhook_handlers;
