//! Home-made certificates for a test's own TLS server, and the tests' local authority.

use std::path::Path;
use std::process::Command;
use std::sync::Arc;

use rustls::pki_types::pem::PemObject;
use rustls::pki_types::{CertificateDer, PrivateKeyDer};

/// In place of the developer's own.
pub const AUTHORITY_FOLDER: &str = concat!(env!("CARGO_TARGET_TMPDIR"), "/tls");

/// Writes `NAME.pem` and `NAME.key`, as the usual one-line recipe does.
pub fn make_certificate(folder: &Path, name: &str, more: &str) {
    let recipe = format!(
        "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN={name} \
         -out {name}.pem -keyout {name}.key {more}"
    );
    let mut openssl = Command::new("openssl");
    let made = openssl
        .args(recipe.split_whitespace())
        .current_dir(folder)
        .output()
        .unwrap();
    assert!(made.status.success(), "{made:?}");
}

/// The server's side of a session, which shows the certificate `name`.
pub fn tls_session(folder: &Path, name: &str) -> rustls::ServerConnection {
    let file = |name, extension| folder.join(name).with_extension(extension);
    let certificate = CertificateDer::from_pem_file(file(name, "pem")).unwrap();
    let key = PrivateKeyDer::from_pem_file(file(name, "key")).unwrap();
    #[allow(deprecated, reason = "there is only one provider to choose from")]
    let tls = rustls::ServerConfig::builder().with_no_client_auth();
    let tls = Arc::new(tls.with_single_cert(vec![certificate], key).unwrap());
    rustls::ServerConnection::new(tls).unwrap()
}

/// The client's side of a session with a `--tls` server on loopback.
pub(super) fn client_session() -> rustls::ClientConnection {
    let file = Path::new(AUTHORITY_FOLDER).join("authority.pem");
    let mut roots = rustls::RootCertStore::empty();
    roots
        .add(CertificateDer::from_pem_file(file).unwrap())
        .unwrap();
    #[allow(deprecated, reason = "there is only one provider to choose from")]
    let tls = rustls::ClientConfig::builder().with_root_certificates(roots);
    let name = "127.0.0.1".try_into().unwrap();
    rustls::ClientConnection::new(Arc::new(tls.with_no_client_auth()), name).unwrap()
}
