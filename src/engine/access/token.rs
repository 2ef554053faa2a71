//! Bearer tokens.

use sha2::{Digest, Sha256};

use crate::engine::system;
use crate::primitives::error::{Code, Result};
use crate::primitives::id::base32;

/// The token of the commands that name none, and of those that a server prints.
pub const USUAL_TOKEN: &str = "demo";

const ISSUED_PREFIX: &str = "pm_test_";

/// A bearer token's digest. The token itself is never kept.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Token(String);

impl Token {
    pub fn parse(secret: &str) -> Result<Self> {
        let refuse = |message: &str| Err(Code::Unauthorized.because(message));
        if secret.is_empty() {
            refuse(
                "Send the header `Authorization: Bearer <token>`. Any token will do, unless the server is hosted.",
            )
        } else if secret.starts_with("invalid") {
            refuse(
                "A token that starts with `invalid` is always refused, so that you can test a 401.",
            )
        } else if secret.contains("_live_") {
            refuse(
                "This token contains `_live_`, so it may be a real one. Invent one for the sandbox.",
            )
        } else {
            Ok(Self(hex::encode(Sha256::digest(secret))))
        }
    }

    pub(in crate::engine) fn digest(&self) -> &str {
        &self.0
    }
}

/// A token that nobody has used or could guess.
pub fn new_secret() -> String {
    new_secret_after(ISSUED_PREFIX)
}

pub fn new_secret_after(prefix: &str) -> String {
    format!("{prefix}{}", base32(system::entropy()))
}

pub fn is_issued(secret: &str) -> bool {
    secret.starts_with(ISSUED_PREFIX)
}
