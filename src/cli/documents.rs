//! Commands that print a built-in document, and need no server.

use clap::CommandFactory;
use clap_complete::Shell;

use super::{Cli, output};
use crate::app;
use crate::fixtures;
use crate::operation::openapi;

/// Print the OpenAPI document
#[derive(Clone, Copy, clap::Args)]
#[command(after_help = "Example:\n  playmoney openapi > openapi.yaml")]
pub struct Openapi {
    /// Print JSON instead of YAML
    #[arg(long)]
    json: bool,
}

/// Print a script that completes these commands in a shell
#[derive(Clone, Copy, clap::Args)]
#[command(after_help = "Example:\n  source <(playmoney completions bash)")]
pub struct Completions {
    shell: Shell,
}

pub fn openapi(Openapi { json }: Openapi) -> anyhow::Result<()> {
    let document = openapi::document(&app::catalog());
    if json {
        output::say(format_args!("{document:#}"));
    } else {
        output::say(openapi::yaml(&document)?.trim_end());
    }
    Ok(())
}

pub fn fixture_schema() {
    output::say(format_args!("{:#}", fixtures::schema()));
}

pub fn completions(Completions { shell }: Completions) -> anyhow::Result<()> {
    // Into memory, because the generator panics on a closed pipe.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "playmoney", &mut script);
    output::say(String::from_utf8(script)?.trim_end());
    Ok(())
}
