//! The value of `--database`.

use std::fmt;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use percent_encoding::percent_decode_str;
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
            Some(("sqlite", rest)) => Self::of_sqlite(rest.strip_prefix("//").unwrap_or(rest)),
            Some(("postgres" | "postgresql", _)) => {
                Url::parse(text).map(Self::Postgres).map_err(|cause| {
                    anyhow::anyhow!("--database is not a valid Postgres URL: {cause}")
                })
            }
            _ => anyhow::bail!("--database must be memory, sqlite://PATH or postgres://…"),
        }
    }
}

impl Location {
    /// Reads what follows `sqlite://` as sqlx does: a percent-encoded path, and a query.
    fn of_sqlite(text: &str) -> anyhow::Result<Self> {
        let (path, query) = text.split_once('?').unwrap_or((text, ""));
        let path = percent_decode_str(path).decode_utf8_lossy();
        for (name, value) in form_urlencoded::parse(query.as_bytes()) {
            match (&*name, &*value) {
                ("mode", "memory") => return Ok(Self::Memory),
                ("mode", "rw") if !Path::new(&*path).exists() => {
                    anyhow::bail!("--database has mode=rw, but {path} does not exist. Use mode=rwc")
                }
                ("mode", "rw" | "rwc") | ("cache", _) => {}
                _ => anyhow::bail!(
                    "--database has `{name}={value}`, which playmoney cannot honour. Take it out: \
                     a SQLite URL takes only `cache`, and a `mode` of rwc, rw or memory"
                ),
            }
        }
        match &*path {
            "" => anyhow::bail!("--database needs a file's path after sqlite://"),
            ":memory:" => Ok(Self::Memory),
            path => Ok(Self::File(path.into())),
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
