//! The one error type. Every failure has a code, and a message that names the cause and the fix.

use std::fmt::Display;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::string_enum;

pub type Result<T, E = Error> = std::result::Result<T, E>;

/// How many problems one refusal of a file names.
pub const MAX_PROBLEMS: usize = 50;

string_enum! {
    pub enum Code {
        ValidationError,
        Unauthorized,
        Forbidden,
        SetupRequired,
        SetupIncomplete,
        PaymentsLocked,
        FeatureUnavailable,
        NotFound,
        MethodNotAllowed,
        InvalidState,
        IdempotencyConflict,
        PaymentUnconfirmed,
        DuplicateContact,
        VersionConflict,
        PayloadTooLarge,
        UnsupportedMediaType,
        InsufficientBalance,
        ApprovalRequired,
        PaymentInProgress,
        ContactNotPayable,
        IdempotencyMismatch,
        InsufficientFunds,
        RateLimited,
        InternalError,
        CardDeclined,
    }
}

impl Code {
    pub fn status(self) -> u16 {
        match self {
            Self::ValidationError => 400,
            Self::Unauthorized => 401,
            Self::CardDeclined => 402,
            Self::Forbidden
            | Self::SetupRequired
            | Self::SetupIncomplete
            | Self::PaymentsLocked
            | Self::FeatureUnavailable => 403,
            Self::NotFound => 404,
            Self::MethodNotAllowed => 405,
            Self::InvalidState
            | Self::IdempotencyConflict
            | Self::PaymentUnconfirmed
            | Self::DuplicateContact
            | Self::VersionConflict => 409,
            Self::PayloadTooLarge => 413,
            Self::UnsupportedMediaType => 415,
            Self::InsufficientBalance
            | Self::ApprovalRequired
            | Self::PaymentInProgress
            | Self::ContactNotPayable
            | Self::IdempotencyMismatch
            | Self::InsufficientFunds => 422,
            Self::RateLimited => 429,
            Self::InternalError => 500,
        }
    }

    /// For the API reference.
    pub fn meaning(self) -> &'static str {
        match self {
            Self::ValidationError => "The request is malformed. `details` names the field.",
            Self::Unauthorized => "The bearer token is missing or refused.",
            Self::Forbidden => "This origin, host or token may not make this call.",
            Self::SetupRequired => "No bank account is linked. Link one, then retry.",
            Self::SetupIncomplete => "The business is not verified. Retry once it is.",
            Self::PaymentsLocked => "The business's payments are locked. Retry once they are not.",
            Self::FeatureUnavailable => "This feature is disabled for the business.",
            Self::NotFound => "The route, or an id in the request, does not exist.",
            Self::MethodNotAllowed => "The route does not take this method.",
            Self::InvalidState => "The resource's status forbids this action.",
            Self::IdempotencyConflict => {
                "The key's first request is still running or, on Cleo, was a different request."
            }
            Self::PaymentUnconfirmed => {
                "Money may have moved. Look for it before you send it again with a new key."
            }
            Self::DuplicateContact => "An active contact already has this email.",
            Self::VersionConflict => "The resource has changed since the version that you sent.",
            Self::PayloadTooLarge => "The body is over the limit.",
            Self::UnsupportedMediaType => "The body is compressed, a form or XML. Send plain JSON.",
            Self::InsufficientBalance => "The amount is more than the available balance.",
            Self::ApprovalRequired => "The payment needs an approved payable.",
            Self::PaymentInProgress => "The payable already has a payment on its way.",
            Self::ContactNotPayable => "The contact is archived, or has no bank account.",
            Self::IdempotencyMismatch => "The key was first used with a different request.",
            Self::InsufficientFunds => "The amount is more than the account has available.",
            Self::RateLimited => "Wait for `Retry-After`, then retry with the same key.",
            Self::InternalError => "The server failed. Retry with the same key.",
            Self::CardDeclined => "The card was declined, or its details are wrong.",
        }
    }

    pub fn because(self, message: impl Into<String>) -> Error {
        Error {
            status: self.status(),
            code: self,
            message: message.into(),
            details: Vec::new(),
            retry_after: None,
            members: None,
        }
    }
}

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct Error {
    pub status: u16,
    pub code: Code,
    pub message: String,
    pub details: Vec<Detail>,
    /// Seconds, for the `Retry-After` header.
    pub retry_after: Option<u32>,
    /// What a vendor's error body has beside the message, such as a `code` of its own.
    pub members: Option<Box<Map<String, Value>>>,
}

/// What is wrong with one field or header.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Detail {
    pub field: String,
    pub message: String,
}

impl Error {
    /// A 400 about one field. `problem` continues a sentence that starts with the field's name.
    pub fn invalid(field: impl Into<String>, problem: impl Display) -> Self {
        let field = field.into();
        Code::ValidationError
            .because(format!("`{field}` {problem}."))
            .detail(field, problem.to_string())
    }

    /// A 400 with a line for each of a file's problems.
    pub fn of_several(problems: impl Iterator<Item = Self>, may_have_more: bool) -> Self {
        let (mut lines, mut details) = (Vec::new(), Vec::new());
        for problem in problems {
            lines.push(problem.message);
            details.extend(problem.details);
        }
        if may_have_more && lines.len() > 1 {
            lines.push("There may be more problems after these.".to_owned());
        }
        Self {
            details,
            ..Code::ValidationError.because(lines.join("\n"))
        }
    }

    /// A fault of this server, not of the request.
    pub fn internal(cause: impl Display) -> Self {
        Code::InternalError.because(format!("The server failed: {cause}."))
    }

    /// A failure that may pass by itself, such as a database that is restarting.
    pub fn unavailable(cause: impl Display) -> Self {
        let message = format!("{cause}. Try again, with the same Idempotency-Key if you sent one.");
        Code::InternalError.because(message).with_status(503)
    }

    pub fn stopping() -> Self {
        Self::unavailable("The server is stopping")
    }

    /// The refusal of a state machine: `what` cannot be `done` while it has this status.
    pub fn forbidden_by(status: impl Display, what: &str, done: &str, needs: &str) -> Self {
        Code::InvalidState.because(format!(
            "This {what} is `{status}`, so it cannot be {done}. It must be {needs}."
        ))
    }

    pub fn detail(mut self, field: impl Into<String>, message: impl Into<String>) -> Self {
        self.details.push(Detail {
            field: field.into(),
            message: message.into(),
        });
        self
    }

    pub fn member(mut self, name: &str, value: impl Into<Value>) -> Self {
        let members = self.members.get_or_insert_default();
        members.insert(name.to_owned(), value.into());
        self
    }

    /// The code that its answer has: the vendor's own, or else ours.
    pub fn code_name(&self) -> String {
        let own = self
            .members
            .as_ref()
            .and_then(|it| it.get("code")?.as_str());
        own.map_or_else(|| self.code.to_string(), str::to_owned)
    }

    pub fn with_status(self, status: u16) -> Self {
        Self { status, ..self }
    }

    pub fn retry_after(self, seconds: u32) -> Self {
        Self {
            retry_after: Some(seconds),
            ..self
        }
    }
}

/// Stored documents are the only JSON that reaches this conversion; a client's is refused by name.
impl From<serde_json::Error> for Error {
    fn from(error: serde_json::Error) -> Self {
        Self::internal(format_args!("a stored document is unreadable ({error})"))
    }
}

impl From<jiff::Error> for Error {
    fn from(error: jiff::Error) -> Self {
        Self::internal(format_args!("a date is out of range ({error})"))
    }
}
