//! Certificates that an `https` server, receiver or upstream may show, beside those the machine trusts.

use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, ensure};
use rustls::client::danger::{HandshakeSignatureValid, ServerCertVerified, ServerCertVerifier};
use rustls::pki_types::pem::PemObject;
use rustls::pki_types::{CertificateDer, ServerName, UnixTime};
use rustls::{ClientConfig, DigitallySignedStruct, Error, RootCertStore, SignatureScheme};
use rustls_platform_verifier::Verifier;
use url::Url;

/// How the name of each local authority starts.
pub const LOCAL_AUTHORITY: &str = "playmoney local authority";

#[allow(
    deprecated,
    reason = "sqlx uses ring too, and it builds far faster than aws-lc"
)]
pub fn cryptography() -> rustls::crypto::CryptoProvider {
    rustls::crypto::ring::default_provider()
}

/// The TLS settings that trust the certificates in these PEM files, or nothing if there is no file.
pub fn settings(files: &[impl AsRef<Path>]) -> anyhow::Result<Option<ClientConfig>> {
    let settings = (!files.is_empty()).then(|| trusting(files));
    settings.transpose().context("cannot use --webhook-trust")
}

/// The same for one server. For `http`, the machine need have no CA certificates.
pub fn settings_for(url: &Url, files: &[impl AsRef<Path>]) -> anyhow::Result<ClientConfig> {
    if url.scheme() == "https" {
        return trusting(files);
    }
    let builder = ClientConfig::builder_with_provider(cryptography().into());
    let builder = builder.with_safe_default_protocol_versions()?;
    Ok(builder
        .with_root_certificates(RootCertStore::empty())
        .with_no_client_auth())
}

fn trusting(files: &[impl AsRef<Path>]) -> anyhow::Result<ClientConfig> {
    let mut certificates = Vec::new();
    for file in files.iter().map(AsRef::as_ref) {
        let context = || format!("cannot read {}", file.display());
        certificates.extend(read(file).with_context(context)?);
    }
    let provider = Arc::new(cryptography());
    let usual = Verifier::new_with_extra_roots(certificates.clone(), Arc::clone(&provider))
        .context("cannot load the certificates")?;
    // Shown as a server's own, it would escape its limit to local names.
    certificates.retain(|it| !is_local_authority(it));
    let builder =
        ClientConfig::builder_with_provider(provider).with_safe_default_protocol_versions()?;
    let verifier = Arc::new(Trusting {
        certificates,
        usual,
    });
    Ok(builder
        .dangerous()
        .with_custom_certificate_verifier(verifier)
        .with_no_client_auth())
}

/// Whether it is a local authority's certificate, or one that such an authority signed.
pub fn is_local_authority(certificate: &CertificateDer<'_>) -> bool {
    let mut parts = certificate.windows(LOCAL_AUTHORITY.len());
    parts.any(|it| it == LOCAL_AUTHORITY.as_bytes())
}

/// The certificates of a PEM file, which must have one.
pub fn read(file: &Path) -> anyhow::Result<Vec<CertificateDer<'static>>> {
    let found: Vec<_> = CertificateDer::pem_file_iter(file)?.collect::<Result<_, _>>()?;
    ensure!(!found.is_empty(), "it has no `BEGIN CERTIFICATE` block");
    Ok(found)
}

/// Accepts a named certificate itself, as well as those that it signed. The usual check refuses
/// what `openssl req -x509` makes, which is both an authority's certificate and a server's.
#[derive(Debug)]
struct Trusting {
    certificates: Vec<CertificateDer<'static>>,
    usual: Verifier,
}

impl ServerCertVerifier for Trusting {
    fn verify_server_cert(
        &self,
        shown: &CertificateDer<'_>,
        chain: &[CertificateDer<'_>],
        name: &ServerName<'_>,
        ocsp: &[u8],
        now: UnixTime,
    ) -> Result<ServerCertVerified, Error> {
        if self.certificates.iter().any(|named| named == shown) {
            return Ok(ServerCertVerified::assertion());
        }
        self.usual.verify_server_cert(shown, chain, name, ocsp, now)
    }

    fn verify_tls12_signature(
        &self,
        message: &[u8],
        shown: &CertificateDer<'_>,
        signature: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, Error> {
        self.usual.verify_tls12_signature(message, shown, signature)
    }

    fn verify_tls13_signature(
        &self,
        message: &[u8],
        shown: &CertificateDer<'_>,
        signature: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, Error> {
        self.usual.verify_tls13_signature(message, shown, signature)
    }

    fn supported_verify_schemes(&self) -> Vec<SignatureScheme> {
        self.usual.supported_verify_schemes()
    }
}
