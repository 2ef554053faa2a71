//! The commands for between two curl calls.

mod clock;
mod documents;
mod fault;
mod remote;
mod requests;
mod seed;

use std::process::ExitCode;

#[derive(clap::Subcommand)]
pub enum Command {
    Seed(seed::Seed),
    Reset(seed::Reset),
    Clock(clock::Arguments),
    Fault(fault::Arguments),
    Requests(requests::Arguments),
    Openapi(documents::Openapi),
    /// Print the JSON Schema of fixtures, for an editor
    #[command(after_help = "Example:\n  playmoney fixture-schema > fixture.schema.json")]
    FixtureSchema,
    Completions(documents::Completions),
}

pub async fn run(command: Command) -> anyhow::Result<ExitCode> {
    match command {
        Command::Seed(arguments) => seed::seed(arguments).await?,
        Command::Reset(arguments) => seed::reset(arguments).await?,
        Command::Clock(arguments) => clock::run(arguments).await?,
        Command::Fault(arguments) => fault::run(arguments).await?,
        Command::Requests(arguments) => requests::run(arguments).await?,
        Command::Openapi(arguments) => documents::openapi(arguments)?,
        Command::FixtureSchema => documents::fixture_schema(),
        Command::Completions(arguments) => documents::completions(arguments)?,
    }
    Ok(ExitCode::SUCCESS)
}
