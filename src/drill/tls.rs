//! What `--tls` adds to a drill.

use std::ffi::OsString;
use std::sync::Arc;

use anyhow::{Context, ensure};
use rustls::ServerConfig;
use tempfile::TempDir;

use super::options::Options;
use crate::certificates::authority::Authority;
use crate::certificates::trust_files::TrustFiles;

/// The default is plain HTTP.
#[derive(Default)]
pub struct Tls {
    /// For the drill's own server, or its relays.
    pub settings: Option<Arc<ServerConfig>>,
    /// With which the user's commands trust those.
    pub variables: Vec<(&'static str, OsString)>,
    /// The files follow this drill's environment, so they are not shared with another's.
    _folder: Option<TempDir>,
}

impl Tls {
    pub fn new(options: &Options) -> anyhow::Result<Self> {
        if !options.tls {
            return Ok(Self::default());
        }
        ensure!(
            options.url.as_ref().is_none_or(|it| it.scheme() == "https"),
            "with --tls, --url must start with https://. Start that server with --tls too"
        );
        let authority = Authority::open()?;
        let folder = tempfile::Builder::new().prefix("playmoney-").tempdir();
        let folder = folder.context("cannot make a folder for the certificates")?;
        Ok(Self {
            settings: Some(authority.server_settings(&[])?),
            variables: TrustFiles::write(&authority, folder.path())?.variables(),
            _folder: Some(folder),
        })
    }
}
