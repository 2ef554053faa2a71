//! What the audit can find, and the fix for each.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use strum::VariantArray;

use crate::engine::requests::request_id::RequestId;
use crate::history::{Call, Sum};
use crate::operation::dialect::Advice;
use crate::primitives::money::Currency;
use crate::primitives::{schema, string_enum};

string_enum! {
    /// The gravest first.
    #[derive(PartialOrd, Ord)]
    pub enum FindingCode {
        PaidTwice,
        NewKeyOnRetry,
        KeyReused,
        ForgedWebhookAccepted,
        NothingChecked,
        JournalTruncated,
        PossiblyPaidTwice,
        DuplicateCreated,
        UnresolvedOutcome,
        RetryAfterIgnored,
        MissingKey,
        ExpiredKeyReused,
        MissingContentType,
        DatedKey,
    }
}

string_enum! {
    pub enum Severity { Error, Warning }
}

string_enum! {
    #[derive(Default)]
    pub enum Confidence {
        /// The journal shows it.
        #[default]
        Certain,
        /// It takes two equal requests for one intention, and nothing says otherwise.
        Likely,
        /// It does the same, and something suggests that both were meant.
        Possible,
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Finding {
    pub code: FindingCode,
    pub severity: Severity,
    #[serde(default)]
    pub confidence: Confidence,
    /// What the client did.
    pub message: String,
    /// What it should do.
    pub fix: String,
    /// The calls that show it, oldest first.
    pub request_ids: Vec<RequestId>,
    /// The sum at stake, in minor units of `currency`: cents, for USD.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub amount: Option<i64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub currency: Option<Currency>,
}

impl Finding {
    pub(super) fn new(code: FindingCode, message: String, calls: &[&Call]) -> Self {
        Self {
            code,
            severity: code.severity(),
            confidence: code.confidence(),
            message,
            fix: code
                .fix(Advice::of(calls.first().and_then(|it| it.dialect())))
                .to_owned(),
            request_ids: calls.iter().map(|call| call.id.clone()).collect(),
            amount: None,
            currency: None,
        }
    }

    pub(super) fn about(self, sum: Option<Sum>) -> Self {
        Self {
            amount: sum.map(|sum| sum.minor_units),
            currency: sum.map(|sum| sum.currency),
            ..self
        }
    }

    pub(super) fn fixed_by(self, fix: &str) -> Self {
        let fix = fix.to_owned();
        Self { fix, ..self }
    }
}

impl FindingCode {
    fn severity(self) -> Severity {
        match self {
            Self::PaidTwice
            | Self::NewKeyOnRetry
            | Self::KeyReused
            | Self::ForgedWebhookAccepted
            | Self::NothingChecked
            | Self::JournalTruncated => Severity::Error,
            Self::PossiblyPaidTwice
            | Self::DuplicateCreated
            | Self::UnresolvedOutcome
            | Self::RetryAfterIgnored
            | Self::MissingKey
            | Self::ExpiredKeyReused
            | Self::MissingContentType
            | Self::DatedKey => Severity::Warning,
        }
    }

    fn confidence(self) -> Confidence {
        match self {
            Self::PaidTwice | Self::NewKeyOnRetry | Self::DuplicateCreated => Confidence::Likely,
            Self::PossiblyPaidTwice => Confidence::Possible,
            _ => Confidence::Certain,
        }
    }

    pub fn fix(self, advice: &Advice) -> &'static str {
        match self {
            Self::PaidTwice | Self::NewKeyOnRetry => {
                "Make one Idempotency-Key for each payment, store it before the first attempt, \
                 and send that same key on every retry, even after a restart."
            }
            Self::PossiblyPaidTwice => {
                "If both were meant, nothing is wrong. `playmoney drill` can tell, because it \
                 compares with a run that has no fault."
            }
            Self::KeyReused => {
                "Build the body once and resend exactly that, with no fresh timestamp or random \
                 value. A new or corrected request needs a new key."
            }
            Self::ForgedWebhookAccepted => advice.forged_webhook,
            Self::NothingChecked => {
                "Check that the client uses this server's URL and the same bearer token as the \
                 audit, and that it does not send `Playmoney-Role: test`."
            }
            Self::JournalTruncated => {
                "Give each test a token of its own, or audit in parts with `since`."
            }
            Self::DuplicateCreated => {
                "Send one Idempotency-Key on every attempt. Where the route takes none, look for \
                 the record before you create it again."
            }
            Self::UnresolvedOutcome => advice.unresolved,
            Self::RetryAfterIgnored => {
                "Wait for the seconds in the Retry-After header, then retry with the same key."
            }
            Self::MissingKey => advice.missing_key,
            Self::ExpiredKeyReused => advice.expired_key,
            Self::DatedKey => {
                "Make the key from the bill's own id, and never from the day on which it is sent. A \
                 retry after midnight would have another key, and pay again."
            }
            Self::MissingContentType => advice.missing_content_type,
        }
    }
}

/// A list of codes, as a query gives it.
#[derive(Clone, Default, Deserialize)]
#[serde(try_from = "String")]
pub struct FindingCodes(pub Vec<FindingCode>);

schema!(FindingCodes, {
    "type": "string",
    "description": "The codes of findings to leave out, with commas between them.",
    "examples": ["missing_content_type"]
});

impl TryFrom<String> for FindingCodes {
    type Error = String;

    fn try_from(list: String) -> Result<Self, String> {
        list.parse()
    }
}

impl std::str::FromStr for FindingCodes {
    type Err = String;

    fn from_str(list: &str) -> Result<Self, String> {
        let parse = |code: &str| {
            FindingCode::VARIANTS
                .iter()
                .find(|it| it.to_string() == code)
        };
        let codes = list.split(',').map(str::trim).filter(|it| !it.is_empty());
        let codes: Option<_> = codes.map(|code| parse(code).copied()).collect();
        codes.map(Self).ok_or_else(|| {
            let known: Vec<_> = FindingCode::VARIANTS
                .iter()
                .map(FindingCode::to_string)
                .collect();
            format!("must be one or more of {}", known.join(", "))
        })
    }
}
