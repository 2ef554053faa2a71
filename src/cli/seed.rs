//! `playmoney seed`, `import`, `export` and `reset`

use std::path::PathBuf;

use reqwest::Method;
use serde_json::{Value, json};

use super::output;
use super::remote::{Connection, Remote, cell};
use super::source::{self, Source};
use crate::{fixtures, sheets};

/// Replace a business's data with a fixture, a snapshot or spreadsheets
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  playmoney seed demo\n  playmoney seed fixtures/bill-pay.yaml --token checkout\n  playmoney seed vendors.csv bills.csv invoices.csv"
)]
pub struct Seed {
    /// A fixture or a snapshot, `demo` for the built-in demo, `-` for standard input, or CSV files
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    #[command(flatten)]
    sheets: sheets::Options,
    #[command(flatten)]
    remote: Remote,
}

/// Print spreadsheets of vendors, customers, bills and invoices as a fixture
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  playmoney import vendors.csv bills.csv --as-of 2027-03-31 > demo.yaml"
)]
pub struct Import {
    /// CSV files, or `-` for standard input
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    #[command(flatten)]
    sheets: sheets::Options,
}

/// Print a snapshot of a business, which `seed` loads on any server
#[derive(clap::Args)]
#[command(after_help = "Example:\n  playmoney export > state.json")]
pub struct Export {
    #[command(flatten)]
    connection: Connection,
}

/// Take a business back to the fixture that it last loaded, or else to a new one's state
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  playmoney reset\n  playmoney reset --empty --token checkout")]
pub struct Reset {
    /// Pass over the fixture
    #[arg(long)]
    empty: bool,
    #[command(flatten)]
    remote: Remote,
}

pub async fn seed(
    Seed {
        files,
        sheets,
        remote,
    }: Seed,
) -> anyhow::Result<()> {
    let Source { document, report } = source::read(&files, &sheets)?;
    let path = fixtures::path_for(&document);
    let loaded = remote.call(Method::PUT, path, document).await;
    let loaded = loaded.map_err(|cause| source::cannot_load(&files, cause))?;
    if let Some(report) = &report {
        if remote.json {
            output::note(report);
        } else {
            output::say(format_args!("{report}\n"));
        }
    }
    remote.show(&loaded, |loaded| {
        let counts = loaded.get("counts").and_then(Value::as_object);
        let row = |(section, count): (&String, &Value)| vec![section.clone(), count.to_string()];
        let table = output::table(
            &["SECTION", "ENTRIES"],
            counts.into_iter().flatten().map(row),
        );
        format!(
            "{table}\n\nLoaded. The clock shows {}.",
            cell(loaded, "now")
        )
    });
    Ok(())
}

pub fn import(Import { files, sheets }: &Import) -> anyhow::Result<()> {
    let Source { document, report } = source::read_sheets(files, sheets)?;
    output::say_whole(document.trim_end())?;
    output::note(report.unwrap_or_default());
    Ok(())
}

pub async fn export(Export { connection }: Export) -> anyhow::Result<()> {
    let snapshot = connection
        .client()?
        .get_as_written("/_sandbox/snapshot")
        .await?;
    output::say_whole(snapshot.get())
}

pub async fn reset(Reset { empty, remote }: Reset) -> anyhow::Result<()> {
    let body = json!({"empty": empty}).to_string();
    let business = remote.call(Method::POST, "/reset", body).await?;
    remote.show(&business, |business| {
        format!("Reset {}.", output::printable(&cell(business, "name")))
    });
    Ok(())
}
