//! A URL's parameters and the `PG*` variables, read as libpq reads them.
//!
//! sqlx passes over whatever it does not know, even a demand for security. So each parameter is
//! honoured, or is known to be harmless, or is refused.

use std::path::PathBuf;

use anyhow::{bail, ensure};
use sqlx::ConnectOptions;
use sqlx::postgres::{PgConnectOptions, PgSslMode};
use url::Url;

/// What Prisma, JDBC and pgx call the schema in a URL.
pub const SCHEMA_PARAMETERS: [&str; 3] = ["schema", "currentSchema", "search_path"];

const HONOURED: &str = "host hostaddr port dbname user password application_name options \
                        sslmode ssl-mode sslrootcert ssl-root-cert ssl-ca sslcert ssl-cert \
                        sslkey ssl-key statement-cache-capacity";

/// They tune a connection, and decide neither where it goes nor how safe it is.
const HARMLESS: &str = "connect_timeout client_encoding fallback_application_name keepalives \
                        keepalives_idle keepalives_interval keepalives_count tcp_user_timeout \
                        sslcompression sslsni load_balance_hosts krbsrvname gsslib gssdelegation";

/// What sqlx cannot do: the parameter, its variable, and the values that are met all the same.
#[rustfmt::skip]
const DEMANDS: &[(&str, &str, &[&str])] = &[
    ("channel_binding", "PGCHANNELBINDING", &["disable", "prefer"]),
    ("gssencmode", "PGGSSENCMODE", &["disable", "prefer"]),
    ("passfile", "", &[]),
    ("require_auth", "PGREQUIREAUTH", &[]),
    ("requirepeer", "PGREQUIREPEER", &[]),
    ("requiressl", "PGREQUIRESSL", &["0"]),
    ("service", "PGSERVICE", &[]),
    ("ssl", "", &["true"]),
    ("ssl_max_protocol_version", "PGSSLMAXPROTOCOLVERSION", &["TLSv1.3"]),
    ("ssl_min_protocol_version", "PGSSLMINPROTOCOLVERSION", &["TLSv1", "TLSv1.1", "TLSv1.2"]),
    ("sslcertmode", "PGSSLCERTMODE", &["allow"]),
    ("sslcrl", "PGSSLCRL", &[]),
    ("sslcrldir", "PGSSLCRLDIR", &[]),
    ("sslnegotiation", "PGSSLNEGOTIATION", &["postgres"]),
    ("sslpassword", "", &[]),
    // The first transaction asks to write, which a standby refuses.
    ("target_session_attrs", "PGTARGETSESSIONATTRS", &["any", "primary", "read-write"]),
];

/// No error repeats a value, which may be a password.
pub fn read(url: &Url) -> anyhow::Result<PgConnectOptions> {
    check_names(url)?;
    // The URL's last value, or else the variable's.
    let setting = |names: &[&str], variable_name: &str| {
        let given = url
            .query_pairs()
            .filter(|(name, _)| names.contains(&&**name));
        let value = given.last().map(|(_, value)| value.into_owned());
        value
            .or_else(|| std::env::var(variable_name).ok())
            .filter(|it| !it.is_empty())
    };
    for &(name, variable_name, met) in DEMANDS {
        if setting(&[name], variable_name).is_some_and(|value| !met.contains(&&*value)) {
            let is_in_url = url.query_pairs().any(|(given, _)| given == name);
            let source = if is_in_url { name } else { variable_name };
            bail!(
                "playmoney cannot do what `{source}` asks. Take it out. To be sure of the server, \
                 use sslmode=verify-full"
            );
        }
    }
    ensure!(
        url.port().is_some()
            || setting(&["port"], "PGPORT").is_none_or(|it| it.parse::<u16>().is_ok()),
        "its port, or PGPORT, must be a number"
    );

    let mode = match setting(&["sslmode", "ssl-mode", "ssl"], "PGSSLMODE").as_deref() {
        Some("true") => Some(PgSslMode::Require),
        other => other.map(str::parse).transpose()?,
    };
    let root = setting(&["sslrootcert", "ssl-root-cert", "ssl-ca"], "PGSSLROOTCERT");
    let usual_root = std::env::home_dir().map(|home| home.join(".postgresql/root.crt"));
    let root = root
        .map(PathBuf::from)
        .or(usual_root.filter(|it| it.exists()));
    with_tls(PgConnectOptions::from_url(url)?, mode, root)
}

fn check_names(url: &Url) -> anyhow::Result<()> {
    let is_known = |name: &str| {
        let mut listed = [HONOURED, HARMLESS]
            .into_iter()
            .flat_map(str::split_whitespace);
        listed.any(|it| it == name)
            || DEMANDS.iter().any(|it| it.0 == name)
            || SCHEMA_PARAMETERS.contains(&name)
            || (name.starts_with("options[") && name.ends_with(']'))
    };
    match url.query_pairs().find(|(name, _)| !is_known(name)) {
        None => Ok(()),
        // An unescaped `?` in a password spills it into the query.
        Some(_) if url[url::Position::BeforePath..].contains('@') => {
            bail!("its URL has an unknown parameter, or a password that is not percent-encoded")
        }
        Some((name, _)) => {
            bail!("its URL has the unknown parameter `{name}`. Correct it, or take it out")
        }
    }
}

fn with_tls(
    options: PgConnectOptions,
    mode: Option<PgSslMode>,
    root: Option<PathBuf>,
) -> anyhow::Result<PgConnectOptions> {
    use PgSslMode::{Prefer, Require, VerifyCa, VerifyFull};
    Ok(match (mode, root) {
        (_, Some(root)) if root.as_os_str() == "system" => {
            ensure!(
                matches!(mode, None | Some(VerifyFull)),
                "sslrootcert=system needs sslmode=verify-full"
            );
            options
                .ssl_mode(VerifyFull)
                .ssl_root_cert_from_pem(Vec::new())
        }
        (Some(mode @ (Require | VerifyCa | VerifyFull)), Some(root)) => {
            ensure!(root.is_file(), "its sslrootcert is not a file");
            let mode = if let Require = mode { VerifyCa } else { mode };
            options.ssl_mode(mode).ssl_root_cert(root)
        }
        (Some(VerifyCa), None) => bail!("sslmode=verify-ca needs an sslrootcert"),
        (mode, _) => options.ssl_mode(mode.unwrap_or(Prefer)),
    })
}
