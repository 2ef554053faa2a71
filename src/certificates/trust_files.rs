//! The files and variables with which each runtime trusts the local authority.
//!
//! Most of these variables replace a runtime's own authorities. So each file also has the
//! machine's, and a program that calls elsewhere too goes on working.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use rustls::RootCertStore;
use rustls::pki_types::CertificateDer;

use super::authority::{Authority, pem_of};
use super::{files, java_store};
use crate::primitives::text::quoted;
use crate::trust;

/// The variables that name a PEM file, and who reads each.
const PEM_VARIABLES: [(&str, &str); 4] = [
    ("CURL_CA_BUNDLE", "curl"),
    ("SSL_CERT_FILE", "Python, Ruby, and Go on Linux"),
    ("REQUESTS_CA_BUNDLE", "Python's requests"),
    ("NODE_EXTRA_CA_CERTS", "Node"),
];

const JAVA_VARIABLE: &str = "JAVA_TOOL_OPTIONS";

/// Where Debian, Red Hat, SUSE, and Alpine and macOS keep their authorities.
const MACHINES_BUNDLES: [&str; 4] = [
    "/etc/ssl/certs/ca-certificates.crt",
    "/etc/pki/tls/certs/ca-bundle.crt",
    "/etc/ssl/ca-bundle.pem",
    "/etc/ssl/cert.pem",
];

pub struct TrustFiles {
    bundle: PathBuf,
    java_store: PathBuf,
}

impl TrustFiles {
    pub fn write(authority: &Authority, folder: &Path) -> anyhow::Result<Self> {
        let mut all = trusted_already();
        all.push(authority.certificate.clone());
        all.sort_by(|a, b| a.as_ref().cmp(b));
        all.dedup();
        let (bundle, java_store) = (folder.join("bundle.pem"), folder.join("bundle.p12"));
        files::publish(&bundle, pem_of(&all).as_bytes())?;
        files::publish(&java_store, &java_store::trusting(&all))?;
        Ok(Self { bundle, java_store })
    }

    /// For a child of this process.
    pub fn variables(&self) -> Vec<(&'static str, OsString)> {
        let mut for_java = std::env::var_os(JAVA_VARIABLE).unwrap_or_default();
        for_java.push(format!(" {}", self.java_option()));
        let others = PEM_VARIABLES.map(|(name, _)| (name, self.bundle.clone().into()));
        others
            .into_iter()
            .chain([(JAVA_VARIABLE, for_java)])
            .collect()
    }

    /// The same, as lines for a POSIX shell, each after the runtimes that it is for.
    pub fn exports(&self) -> Vec<(&'static str, String)> {
        let bundle = quoted(&self.bundle.to_string_lossy());
        let others =
            PEM_VARIABLES.map(|(name, readers)| (readers, format!("export {name}={bundle}")));
        let option = quoted(&self.java_option());
        let for_java = format!(r#"export {JAVA_VARIABLE}="${{{JAVA_VARIABLE}-}} "{option}"#);
        others.into_iter().chain([("Java", for_java)]).collect()
    }

    /// Writes the exports to a file that a script can source, and returns its path.
    pub fn write_script(&self) -> anyhow::Result<PathBuf> {
        let script = self.bundle.with_file_name("trust.sh");
        let lines: String = self.exports().into_iter().map(|it| it.1 + "\n").collect();
        files::publish(&script, lines.as_bytes())?;
        Ok(script)
    }

    /// The JVM splits its variable at spaces, and takes quotes as a shell does, but no backslash.
    fn java_option(&self) -> String {
        let mut path = self.java_store.to_string_lossy().into_owned();
        if path.contains(|c: char| c.is_whitespace() || c == '"' || c == '\'') {
            path = format!("\"{}\"", path.replace('"', r#""'"'""#));
        }
        format!("-Djavax.net.ssl.trustStore={path}")
    }
}

/// The machine's authorities, and those of the files that the variables name now.
fn trusted_already() -> Vec<CertificateDer<'static>> {
    let mut all = rustls_native_certs::load_native_certs().certs;
    let named = PEM_VARIABLES.iter().filter_map(|it| std::env::var_os(it.0));
    let mut files: Vec<_> = named.collect();
    // That variable has hidden the machine's own from the call above, and it may name our last bundle.
    if std::env::var_os("SSL_CERT_FILE").is_some() {
        files.extend(MACHINES_BUNDLES.map(OsString::from));
    }
    for file in files {
        all.extend(trust::read(file.as_ref()).unwrap_or_default());
    }
    // An authority that has been replaced must not live on through its bundle.
    all.retain(|it| !trust::is_local_authority(it));
    // One malformed certificate makes a runtime refuse the whole file.
    all.retain(|it| RootCertStore::empty().add(it.clone()).is_ok());
    all
}
