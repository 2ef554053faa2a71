//! A trust store for Java, which reads no PEM: PKCS #12 (RFC 7292) with nothing encrypted and no
//! MAC, so that it opens with any password or none.

use rustls::pki_types::CertificateDer;
use yasna::models::ObjectIdentifier;
use yasna::{DERWriter, Tag};

const DATA: &[u64] = &[1, 2, 840, 113_549, 1, 7, 1];
const CERTIFICATE_BAG: &[u64] = &[1, 2, 840, 113_549, 1, 12, 10, 1, 3];
const X509_CERTIFICATE: &[u64] = &[1, 2, 840, 113_549, 1, 9, 22, 1];

/// Java passes over a certificate that lacks this attribute.
const TRUSTED_FOR: &[u64] = &[2, 16, 840, 1, 113_894, 746_875, 1, 1];
const ANY_USE: &[u64] = &[2, 5, 29, 37, 0];

pub fn trusting(certificates: &[CertificateDer<'_>]) -> Vec<u8> {
    let bags = yasna::construct_der(|der| {
        der.write_sequence(|bags| certificates.iter().for_each(|it| bag(bags.next(), it)));
    });
    let safe = yasna::construct_der(|der| der.write_sequence(|it| typed(it.next(), DATA, &bags)));
    yasna::construct_der(|der| {
        der.write_sequence(|store| {
            store.next().write_u8(3);
            typed(store.next(), DATA, &safe);
        });
    })
}

fn bag(der: DERWriter<'_>, certificate: &[u8]) {
    der.write_sequence(|bag| {
        identifier(bag.next(), CERTIFICATE_BAG);
        (bag.next()).write_tagged(Tag::context(0), |it| {
            typed(it, X509_CERTIFICATE, certificate);
        });
        bag.next().write_set(|attributes| {
            attributes.next().write_sequence(|it| {
                identifier(it.next(), TRUSTED_FOR);
                it.next().write_set(|it| identifier(it.next(), ANY_USE));
            });
        });
    });
}

/// Bytes, after the identifier of what they are.
fn typed(der: DERWriter<'_>, kind: &[u64], bytes: &[u8]) {
    der.write_sequence(|pair| {
        identifier(pair.next(), kind);
        (pair.next()).write_tagged(Tag::context(0), |it| it.write_bytes(bytes));
    });
}

fn identifier(der: DERWriter<'_>, numbers: &[u64]) {
    der.write_oid(&ObjectIdentifier::from_slice(numbers));
}
