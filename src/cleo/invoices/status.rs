//! An invoice's state machine.

use crate::primitives::error::{Error, Result};
use crate::primitives::words;

words! {
    #[schemars(rename = "InvoiceStatus")]
    pub enum Status { Draft, Sent, Paid, Void }
}

words! {
    pub enum Action { Send, Void, Pay, Link }
}

impl Status {
    pub fn after(self, action: Action) -> Result<Self> {
        use Status::{Draft, Paid, Sent, Void};
        let forbidden = |done, needs| Err(Error::forbidden_by(self, "invoice", done, needs));
        match (action, self) {
            (Action::Send, Draft) | (Action::Link, Sent) => Ok(Sent),
            (Action::Void, Draft | Sent) => Ok(Void),
            (Action::Pay, Sent) => Ok(Paid),

            (Action::Send, Sent | Paid | Void) => forbidden("sent", "a `draft`"),
            (Action::Void, Paid | Void) => forbidden("voided", "`draft` or `sent`"),
            (Action::Pay, Draft | Paid | Void) => forbidden("paid", "`sent`"),
            (Action::Link, Draft | Paid | Void) => forbidden("given a payment link", "`sent`"),
        }
    }
}
