//! The value of `--database`.

use std::fmt;
use std::path::PathBuf;
use std::str::FromStr;

use url::Url;

#[derive(Clone)]
pub enum Location {
    Memory,
    File(PathBuf),
    Postgres(Url),
}

impl FromStr for Location {
    type Err = anyhow::Error;

    /// No error repeats the text, which may hold a password.
    fn from_str(text: &str) -> anyhow::Result<Self> {
        match text.split_once(':') {
            None if text == "memory" => Ok(Self::Memory),
            Some(("sqlite", path)) => match path.strip_prefix("//").unwrap_or(path) {
                "" => anyhow::bail!("--database needs a file's path after sqlite://"),
                ":memory:" => Ok(Self::Memory),
                path => Ok(Self::File(path.into())),
            },
            Some(("postgres" | "postgresql", _)) => {
                Url::parse(text).map(Self::Postgres).map_err(|cause| {
                    anyhow::anyhow!("--database is not a valid Postgres URL: {cause}")
                })
            }
            _ => anyhow::bail!("--database must be memory, sqlite://PATH or postgres://…"),
        }
    }
}

/// Safe to print: a Postgres URL loses its user, its password and its query.
impl fmt::Display for Location {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Memory => f.write_str("memory"),
            Self::File(path) => write!(f, "sqlite://{}", path.display()),
            // An unescaped `/`, `?` or `#` in a password spills it into the host and the path.
            Self::Postgres(url) if url[url::Position::BeforePath..].contains('@') => {
                f.write_str("postgres://…")
            }
            Self::Postgres(url) => {
                let place = &url[url::Position::BeforeHost..url::Position::AfterPath];
                write!(f, "postgres://{place}")
            }
        }
    }
}
