//! The local certificate authority. It is made once for each user, and kept.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, ensure};
use rcgen::{
    BasicConstraints, CertificateParams, DistinguishedName, DnType, ExtendedKeyUsagePurpose, IsCa,
    Issuer, KeyPair, KeyUsagePurpose, date_time_ymd,
};
use rustls::ServerConfig;
use rustls::pki_types::pem::PemObject;
use rustls::pki_types::{CertificateDer, PrivateKeyDer, PrivatePkcs8KeyDer};
use sha2::{Digest, Sha256};
use time::{Duration, OffsetDateTime};

use super::{files, names, server_settings};
use crate::engine::system;

const FOLDER_VARIABLE: &str = "PLAYMONEY_TLS_DIR";

/// The key and the certificate are in one file, so that two first starts cannot mix theirs.
const SECRET_FILE: &str = "authority.key";

const CERTIFICATE_FILE: &str = "authority.pem";

/// Apple's systems refuse a server's certificate that is valid for more than 825 days.
const VALID_BEFORE: Duration = Duration::days(30);
const VALID_AFTER: Duration = Duration::days(790);

pub struct Authority {
    pub folder: PathBuf,
    pub(super) certificate: CertificateDer<'static>,
    key: KeyPair,
}

fn folder() -> anyhow::Result<PathBuf> {
    let variable = |name| std::env::var_os(name).filter(|it| !it.is_empty());
    if let Some(chosen) = variable(FOLDER_VARIABLE) {
        return Ok(std::path::absolute(chosen)?);
    }
    let data = variable(if cfg!(windows) {
        "LOCALAPPDATA"
    } else {
        "XDG_DATA_HOME"
    });
    let data = (data.map(PathBuf::from).filter(|it| it.is_absolute()))
        .or_else(|| Some(std::env::home_dir()?.join(".local/share")))
        .context("this user has no home folder")?;
    Ok(data.join("playmoney").join("tls"))
}

/// The file with the authority's certificate, if this user has one yet.
pub fn certificate_file() -> Option<PathBuf> {
    Some(folder().ok()?.join(CERTIFICATE_FILE)).filter(|it| it.is_file())
}

impl Authority {
    /// Makes it, if this is its first use.
    pub fn open() -> anyhow::Result<Self> {
        let opened = folder().and_then(|it| Self::open_in(&it));
        opened.with_context(|| {
            format!("cannot use the local authority ({FOLDER_VARIABLE} chooses its folder)")
        })
    }

    fn open_in(folder: &Path) -> anyhow::Result<Self> {
        let secret = folder.join(SECRET_FILE);
        if !secret.exists() {
            let key = KeyPair::generate()?;
            let certificate = own_parameters(&key).self_signed(&key)?;
            let both = key.serialize_pem() + &certificate.pem();
            files::create_secret(&secret, both.as_bytes())?;
        }
        let name = secret.display();
        let both = std::fs::read(&secret).with_context(|| format!("cannot read {name}"))?;
        let authority = Self::parse(&both, folder).ok();
        let authority = authority
            .with_context(|| format!("{name} is damaged. Delete it to get a new authority"))?;
        let public = pem_of(std::slice::from_ref(&authority.certificate));
        files::publish(&folder.join(CERTIFICATE_FILE), public.as_bytes())?;
        Ok(authority)
    }

    fn parse(both: &[u8], folder: &Path) -> anyhow::Result<Self> {
        let key = KeyPair::try_from(&PrivatePkcs8KeyDer::from_pem_slice(both)?)?;
        let certificate = CertificateDer::from_pem_slice(both)?;
        // Another authority's files would give certificates that name the wrong issuer.
        let name = own_name(&key);
        let mut parts = certificate.windows(name.len());
        ensure!(parts.any(|it| it == name.as_bytes()), "it is not ours");
        Ok(Self {
            folder: folder.to_owned(),
            certificate,
            key,
        })
    }

    /// With a new certificate for the usual names, and for those of `more` that are permitted.
    pub fn server_settings(&self, more: &[String]) -> anyhow::Result<Arc<ServerConfig>> {
        let mut all = Vec::from(names::USUAL.map(String::from));
        for name in more.iter().filter(|it| names::is_permitted(it)) {
            if !all.contains(name) {
                all.push(name.clone());
            }
        }
        let now = OffsetDateTime::from_unix_timestamp(system::wall_time().millis() / 1000)?;
        let mut parameters = CertificateParams::new(all)?;
        parameters.distinguished_name = named("playmoney");
        parameters.not_before = now.saturating_sub(VALID_BEFORE);
        parameters.not_after = now.saturating_add(VALID_AFTER);
        parameters.extended_key_usages = vec![ExtendedKeyUsagePurpose::ServerAuth];
        parameters.key_usages = vec![KeyUsagePurpose::DigitalSignature];
        // These two add the key identifiers, which Python's strict checks demand.
        parameters.is_ca = IsCa::ExplicitNoCa;
        parameters.use_authority_key_identifier_extension = true;

        let key = KeyPair::generate()?;
        let issuer = Issuer::new(own_parameters(&self.key), &self.key);
        let chain = vec![parameters.signed_by(&key, &issuer)?.into()];
        let key = PrivateKeyDer::Pkcs8(key.serialize_der().into());
        Ok(server_settings::showing(chain, key)?)
    }
}

/// They follow from the key alone, so a kept certificate need not be parsed.
fn own_parameters(key: &KeyPair) -> CertificateParams {
    let mut parameters = CertificateParams::default();
    parameters.distinguished_name = named(&own_name(key));
    parameters.not_before = date_time_ymd(2000, 1, 1);
    parameters.not_after = date_time_ymd(2200, 1, 1);
    parameters.is_ca = IsCa::Ca(BasicConstraints::Constrained(0));
    parameters.key_usages = vec![KeyUsagePurpose::KeyCertSign];
    parameters.name_constraints = Some(names::constraints());
    parameters
}

/// Clients find an authority by its name, so no two may share one.
fn own_name(key: &KeyPair) -> String {
    let digest = hex::encode(Sha256::digest(key.public_key_raw()));
    format!("{} {digest:.12}", crate::trust::LOCAL_AUTHORITY)
}

fn named(common_name: &str) -> DistinguishedName {
    let mut name = DistinguishedName::new();
    name.push(DnType::CommonName, common_name);
    name
}

pub(super) fn pem_of(certificates: &[CertificateDer<'_>]) -> String {
    let style = pem::EncodeConfig::new().set_line_ending(pem::LineEnding::LF);
    let block = |it: &CertificateDer<'_>| pem::Pem::new("CERTIFICATE", it.to_vec());
    (certificates.iter())
        .map(|it| pem::encode_config(&block(it), style))
        .collect()
}
