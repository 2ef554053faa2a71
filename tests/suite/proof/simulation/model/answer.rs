//! What the model expects a client to see.

use serde_json::{Value, json};

#[derive(Debug, Clone)]
pub struct Answer {
    pub status: u16,
    /// Members that the body must have, with names in place of ids.
    pub body: Value,
    /// The step whose request ran to make it. All answers from one run are the same bytes.
    pub run: Option<usize>,
    pub is_replay: bool,
    pub has_retry_after: bool,
}

/// An operation's answer: a refusal is the error, so that `?` ends the operation.
pub type Outcome = Result<Answer, Answer>;

impl Answer {
    pub fn new(status: u16, body: Value) -> Self {
        Self {
            status,
            body,
            run: None,
            is_replay: false,
            has_retry_after: false,
        }
    }

    pub fn error(status: u16, code: &str) -> Self {
        Self::new(status, json!({"error": {"code": code}}))
    }

    pub fn not_found() -> Self {
        Self::error(404, "not_found")
    }

    pub fn still_running() -> Self {
        Self::error(409, "idempotency_conflict").with_retry_after()
    }

    /// A 409 with any code.
    pub fn cut_off() -> Self {
        Self::new(409, json!({"error": {}}))
    }

    pub fn with_retry_after(self) -> Self {
        Self {
            has_retry_after: true,
            ..self
        }
    }

    pub fn is_success(&self) -> bool {
        self.status < 300
    }
}

pub fn refuse_if(is_refused: bool, status: u16, code: &str) -> Result<(), Answer> {
    if is_refused {
        Err(Answer::error(status, code))
    } else {
        Ok(())
    }
}

pub fn validate(cents: i64) -> Result<(), Answer> {
    refuse_if(cents <= 0, 400, "validation_error")
}

pub fn require_state(is_allowed: bool) -> Result<(), Answer> {
    refuse_if(!is_allowed, 409, "invalid_state")
}

impl std::fmt::Display for Answer {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let replay = if self.is_replay { ", as a replay" } else { "" };
        let retry_after = if self.has_retry_after {
            ", with Retry-After"
        } else {
            ""
        };
        write!(f, "{} {}{replay}{retry_after}", self.status, self.body)
    }
}
