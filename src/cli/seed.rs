//! `playmoney seed` and `playmoney reset`

use std::fmt::Display;
use std::path::{Path, PathBuf};

use reqwest::Method;
use serde_json::{Value, json};

use super::output;
use super::remote::{Remote, cell};
use crate::fixtures::read_file;

/// Replace a business's data with a fixture
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  playmoney seed demo\n  playmoney seed fixtures/bill-pay.yaml --token checkout"
)]
pub struct Seed {
    /// A YAML or JSON file, `demo` for the built-in demo, or `-` for standard input
    fixture: PathBuf,
    #[command(flatten)]
    remote: Remote,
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

pub async fn seed(Seed { fixture, remote }: Seed) -> anyhow::Result<()> {
    let document = read_file(&fixture)?;
    let loaded = remote.call(Method::PUT, "/fixture", document).await;
    let loaded = loaded.map_err(|cause| cannot_load(&fixture, cause))?;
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

/// The `cause` may quote the fixture, whose text must not drive the terminal.
pub fn cannot_load(fixture: &Path, cause: impl Display) -> anyhow::Error {
    let message = format!("cannot load {}: {cause:#}", fixture.display());
    anyhow::Error::msg(output::printable(&message))
}

pub async fn reset(Reset { empty, remote }: Reset) -> anyhow::Result<()> {
    let body = json!({"empty": empty}).to_string();
    let business = remote.call(Method::POST, "/reset", body).await?;
    remote.show(&business, |business| {
        format!("Reset {}.", output::printable(&cell(business, "name")))
    });
    Ok(())
}
