//! The command line. A command that works on a business is a client of the HTTP API.

mod audit;
mod clock;
mod documents;
mod drill;
mod fault;
mod health;
mod log;
mod mcp;
mod output;
mod progress;
mod remote;
mod requests;
mod seed;
mod serve;
mod signals;
mod source;
mod tls;
mod variables;

use std::process::ExitCode;

use clap::error::{ContextKind, ContextValue};
use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};

use crate::drill::supervisor;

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
    Drill(Box<crate::drill::Options>),
    Audit(audit::Arguments),
    Seed(seed::Seed),
    Import(seed::Import),
    Export(seed::Export),
    Reset(seed::Reset),
    Clock(clock::Arguments),
    Fault(fault::Arguments),
    Requests(requests::Arguments),
    Mcp(mcp::Arguments),
    Openapi(documents::Openapi),
    /// Print the JSON Schema of fixtures, for an editor
    #[command(after_help = "Example:\n  playmoney fixture-schema > fixture.schema.json")]
    FixtureSchema,
    Completions(documents::Completions),
}

/// The exit status of a verdict against the client.
const FAILED: u8 = 1;

/// The exit status when nothing was proved. It must look like neither a pass nor a failure.
const INCONCLUSIVE: u8 = 2;

#[must_use]
pub fn main() -> ExitCode {
    let arguments: Vec<_> = std::env::args_os().skip(1).collect();
    let starts_with = |word: &str| arguments.split_first().filter(|it| it.0 == word);
    if let Some((_, words)) = starts_with(supervisor::ARGUMENT) {
        return supervisor::main(words);
    }
    let mut grammar = variables::ignore_empty(Cli::command());
    let cli = parse(&mut grammar).unwrap_or_else(|error| {
        if let Some((_, options)) = starts_with("drill").filter(|_| error.use_stderr()) {
            drill::report_bad_arguments(options, &error.to_string());
        }
        error.exit()
    });
    #[cfg(unix)]
    allow_more_connections();
    let command = cli.command.unwrap_or(Command::Serve(cli.serve));
    let on_error = match command {
        Command::Drill(_) | Command::Audit(_) => INCONCLUSIVE,
        _ => 1,
    };
    let status = actix_web::rt::System::new().block_on(run(command));
    ExitCode::from(status.unwrap_or_else(|error| {
        let error = format!("{error:#}");
        let origins = variables::origins(&grammar, &error).map(|it| format!(" ({it})"));
        output::note(format_args!(
            "error: {error}{}",
            origins.unwrap_or_default()
        ));
        on_error
    }))
}

fn parse(grammar: &mut clap::Command) -> Result<Cli, clap::Error> {
    let mut error = match grammar.try_get_matches_from_mut(std::env::args_os()) {
        Ok(matches) => return Cli::from_arg_matches(&matches),
        Err(error) => error,
    };
    let text = error.to_string();
    if let Some(origins) = text
        .lines()
        .next()
        .and_then(|line| variables::origins(grammar, line))
    {
        error.insert(
            ContextKind::Suggested,
            ContextValue::StyledStrs(vec![origins.into()]),
        );
    }
    Err(error)
}

/// Returns the exit status.
async fn run(command: Command) -> anyhow::Result<u8> {
    match command {
        Command::Drill(options) => return drill::run(*options).await,
        Command::Audit(arguments) => return audit::run(&arguments).await,
        Command::Serve(arguments) => serve::run(arguments).await?,
        Command::Health(arguments) => health::run(arguments).await?,
        Command::Seed(arguments) => seed::seed(arguments).await?,
        Command::Import(arguments) => seed::import(&arguments)?,
        Command::Export(arguments) => seed::export(arguments).await?,
        Command::Reset(arguments) => seed::reset(arguments).await?,
        Command::Clock(arguments) => clock::run(arguments).await?,
        Command::Fault(arguments) => fault::run(arguments).await?,
        Command::Requests(arguments) => requests::run(arguments).await?,
        Command::Mcp(arguments) => mcp::run(arguments).await?,
        Command::Openapi(arguments) => documents::openapi(arguments)?,
        Command::FixtureSchema => documents::fixture_schema(),
        Command::Completions(arguments) => documents::completions(arguments)?,
    }
    Ok(0)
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
