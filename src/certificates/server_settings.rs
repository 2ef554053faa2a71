//! The TLS settings of a server.

use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, anyhow};
use rustls::pki_types::pem::{self, PemObject};
use rustls::pki_types::{CertificateDer, PrivateKeyDer};
use rustls::{Error, ServerConfig};

use crate::trust;

pub(super) fn showing(
    chain: Vec<CertificateDer<'static>>,
    key: PrivateKeyDer<'static>,
) -> Result<Arc<ServerConfig>, Error> {
    let mut settings = ServerConfig::builder_with_provider(trust::cryptography().into())
        .with_safe_default_protocol_versions()?
        .with_no_client_auth()
        .with_single_cert(chain, key)?;
    settings.alpn_protocols = vec![b"http/1.1".to_vec(), b"http/1.0".to_vec()];
    // A client that closes with a ticket unread sends a reset, which it would not over plain TCP.
    settings.send_tls13_tickets = 0;
    Ok(Arc::new(settings))
}

/// With the user's own certificate and key, each in a PEM file.
pub fn of_files(certificate: &Path, key: &Path) -> anyhow::Result<Arc<ServerConfig>> {
    let of_certificate = format!("--tls-cert {}", certificate.display());
    let of_key = format!("--tls-key {}", key.display());
    let chain =
        trust::read(certificate).with_context(|| format!("cannot read {of_certificate}"))?;
    let key = PrivateKeyDer::from_pem_file(key).map_err(|error| match error {
        pem::Error::NoItemsFound => anyhow!("it has no private key in PEM, or an encrypted one"),
        other => other.into(),
    });
    let key = key.with_context(|| format!("cannot read {of_key}"))?;
    showing(chain, key).map_err(|error| match error {
        Error::InconsistentKeys(_) => {
            anyhow!("{of_key} is not the key of the first certificate in {of_certificate}")
        }
        Error::InvalidCertificate(cause) => {
            anyhow!("{of_certificate} is not an X.509 version 3 certificate: {cause}")
        }
        other => anyhow!(
            "cannot use {of_key}, which must be RSA of 2048 to 4096 bits, P-256, P-384 or Ed25519: {other}"
        ),
    })
}
