//! The commands that give a verdict on a client.

mod audit;
mod drill;
mod wording;

use std::process::ExitCode;

use super::output;

/// The client is at fault.
const FAILED: u8 = 1;
/// Nothing was proved, which must never look like a pass, nor like the client's fault.
const INCONCLUSIVE: u8 = 2;

#[derive(clap::Subcommand)]
pub enum Command {
    Drill(Box<drill::Arguments>),
    Audit(audit::Arguments),
}

pub async fn run(command: Command) -> anyhow::Result<ExitCode> {
    let status = match command {
        Command::Drill(arguments) => drill::run(&arguments).await,
        Command::Audit(arguments) => audit::run(&arguments).await,
    };
    Ok(ExitCode::from(status.unwrap_or_else(|error| {
        output::note(format_args!("error: {error:#}"));
        INCONCLUSIVE
    })))
}
