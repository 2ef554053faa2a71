//! The command line. A command that works on a business is a client of the HTTP API.

mod client;
mod daily;
mod fixture_file;
mod health;
mod judge;
mod output;
mod serve;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

/// A mock payments API that tells you whether your client would pay twice.
///
/// With no command, it serves.
#[derive(Parser)]
#[command(name = "playmoney", version, args_conflicts_with_subcommands = true)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten, next_help_heading = "Options of serve")]
    serve: serve::Arguments,
}

#[derive(Subcommand)]
enum Command {
    Serve(serve::Arguments),
    Health(health::Arguments),
    #[command(flatten)]
    Judge(judge::Command),
    #[command(flatten)]
    Daily(daily::Command),
}

#[must_use]
pub fn main() -> ExitCode {
    let cli = Cli::parse();
    #[cfg(unix)]
    allow_more_connections();
    let run = async {
        match cli.command.unwrap_or(Command::Serve(cli.serve)) {
            Command::Serve(arguments) => serve::run(arguments).await,
            Command::Health(arguments) => health::run(arguments).await,
            Command::Judge(command) => judge::run(command).await,
            Command::Daily(command) => daily::run(command).await,
        }
    };
    actix_web::rt::System::new()
        .block_on(run)
        .unwrap_or_else(|error| {
            output::note(format_args!("error: {error:#}"));
            ExitCode::FAILURE
        })
}

/// A connection takes two file descriptors, and the usual soft limit is only 256 or 1,024.
#[cfg(unix)]
fn allow_more_connections() {
    use rustix::process::{Resource, getrlimit, setrlimit};
    let mut limit = getrlimit(Resource::Nofile);
    let wanted = limit.maximum.unwrap_or(u64::MAX).min(10_240);
    limit.current = limit.current.map(|current| current.max(wanted));
    setrlimit(Resource::Nofile, limit).ok();
}
