//! An invoice's state machine.

use crate::primitives::error::{Error, Result};
use crate::primitives::string_enum;

string_enum! {
    #[schemars(rename = "InvoiceStatus")]
    pub enum Status { Draft, Sent, Paid, Void }
}

string_enum! {
    pub enum Action {
        Edit,
        Send,
        Void,
        Pay,
        Link,
        /// A bank takes one of its payments back.
        PaymentReturned,
    }
}

impl Status {
    pub fn after(self, action: Action) -> Result<Self> {
        use Status::{Draft, Paid, Sent, Void};
        let forbidden = |done, needs| Err(Error::forbidden_by(self, "invoice", done, needs));
        match (action, self) {
            (Action::Edit, Draft) => Ok(Draft),
            (Action::Send, Draft)
            | (Action::Link, Sent)
            | (Action::PaymentReturned, Sent | Paid) => Ok(Sent),
            (Action::Void, Draft | Sent) | (Action::PaymentReturned, Void) => Ok(Void),
            (Action::Pay, Sent) => Ok(Paid),

            (Action::Edit, Sent | Paid | Void) => forbidden("changed", "a `draft`"),
            (Action::Send, Sent | Paid | Void) => forbidden("sent", "a `draft`"),
            (Action::Void, Paid | Void) => forbidden("voided", "`draft` or `sent`"),
            (Action::Pay, Draft | Paid | Void) => forbidden("paid", "`sent`"),
            (Action::Link, Draft | Paid | Void) => forbidden("given a payment link", "`sent`"),
            (Action::PaymentReturned, Draft) => forbidden("opened again", "`sent` or `paid`"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Action;
    use super::Status::{self, Draft, Paid, Sent, Void};
    use crate::primitives::transitions::assert_only;

    #[test]
    fn an_invoice_is_sent_before_it_is_paid_and_only_a_return_opens_it_again() {
        let table = [
            (Draft, Action::Edit, Ok(Draft)),
            (Draft, Action::Send, Ok(Sent)),
            (Draft, Action::Void, Ok(Void)),
            (Sent, Action::Link, Ok(Sent)),
            (Sent, Action::Pay, Ok(Paid)),
            (Sent, Action::Void, Ok(Void)),
            (Sent, Action::PaymentReturned, Ok(Sent)),
            (Paid, Action::PaymentReturned, Ok(Sent)),
            (Void, Action::PaymentReturned, Ok(Void)),
        ];
        assert_only(Status::after, &table);
    }
}
