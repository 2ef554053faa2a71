//! The TLS options of `playmoney serve`.

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::bail;
use rustls::ServerConfig;

use crate::certificates::authority::Authority;
use crate::certificates::trust_files::TrustFiles;
use crate::certificates::{names, server_settings};
use crate::primitives::text::quoted;

#[derive(clap::Args)]
#[group(skip)]
pub struct Arguments {
    /// Serve https, with a certificate from a local authority that is kept in PLAYMONEY_TLS_DIR or your home folder
    #[arg(long = "tls", env = "PLAYMONEY_TLS", value_parser = clap::builder::FalseyValueParser::new())]
    is_on: bool,
    /// Serve https with your own certificate, and its chain, from this PEM file
    // Not clap's `requires`, which would refuse this variable under the other commands too.
    #[arg(long = "tls-cert", env = "PLAYMONEY_TLS_CERT", value_name = "FILE")]
    certificate: Option<PathBuf>,
    /// The PEM file with the key of --tls-cert
    #[arg(long = "tls-key", env = "PLAYMONEY_TLS_KEY", value_name = "FILE")]
    key: Option<PathBuf>,
}

/// The default is plain HTTP.
#[derive(Default)]
pub struct Tls {
    pub settings: Option<Arc<ServerConfig>>,
    /// How clients come to trust the local authority.
    pub instructions: Option<String>,
    pub warnings: Vec<String>,
}

impl Arguments {
    /// `hosts` are the names and addresses by which clients may call the server.
    pub fn load(&self, hosts: &[String]) -> anyhow::Result<Tls> {
        match (&self.certificate, &self.key) {
            (Some(certificate), Some(key)) => Ok(Tls {
                settings: Some(server_settings::of_files(certificate, key)?),
                ..Tls::default()
            }),
            (Some(_), None) => bail!("--tls-cert needs --tls-key, the file with its private key"),
            (None, Some(_)) => bail!("--tls-key needs --tls-cert, the file with its certificate"),
            (None, None) if self.is_on => from_local_authority(hosts),
            (None, None) => Ok(Tls::default()),
        }
    }
}

fn from_local_authority(hosts: &[String]) -> anyhow::Result<Tls> {
    let authority = Authority::open()?;
    let files = TrustFiles::write(&authority, &authority.folder)?;
    let script = quoted(&files.write_script()?.to_string_lossy());
    let mut lines = vec![format!(
        "\nTrust its certificate, in the shell of your client:\n  . {script}"
    )];
    // No `#` comments, since zsh takes a pasted one for arguments.
    for (readers, export) in files.exports() {
        lines.push(format!("Or only for {readers}:\n  {export}"));
    }
    let warning = |host| {
        format!(
            "warning: the certificate does not cover {host}. The local authority signs only private \
             addresses, and names under {}. For another, use --tls-cert",
            names::DOMAINS.join(", ")
        )
    };
    let uncovered = hosts.iter().filter(|it| !names::is_permitted(it));
    Ok(Tls {
        settings: Some(authority.server_settings(hosts)?),
        instructions: Some(lines.join("\n")),
        warnings: uncovered.map(warning).collect(),
    })
}
