//! A transaction's state machine.

use crate::primitives::error::{Error, Result};
use crate::primitives::string_enum;

string_enum! {
    #[schemars(rename = "TransactionStatus")]
    pub enum Status { Pending, Settled, Declined, Reversed, Refunded, Expired }
}

string_enum! {
    pub enum Action { Settle, Reverse, Refund, Expire }
}

impl Status {
    pub fn after(self, action: Action) -> Result<Self> {
        use Status::{Declined, Expired, Pending, Refunded, Reversed, Settled};
        let forbidden = |done, needs| Err(Error::forbidden_by(self, "transaction", done, needs));
        match (action, self) {
            (Action::Settle, Pending) => Ok(Settled),
            (Action::Reverse, Pending) => Ok(Reversed),
            (Action::Expire, Pending) => Ok(Expired),
            (Action::Refund, Settled) => Ok(Refunded),

            (
                Action::Settle | Action::Reverse | Action::Expire,
                Settled | Declined | Reversed | Refunded | Expired,
            ) => forbidden("settled or reversed", "`pending`"),
            (Action::Refund, Pending | Declined | Reversed | Refunded | Expired) => {
                forbidden("refunded", "`settled`")
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Action;
    use super::Status::{self, Expired, Pending, Refunded, Reversed, Settled};
    use crate::primitives::transitions::assert_only;

    #[test]
    fn a_pending_transaction_ends_once_and_only_a_settled_one_is_refunded() {
        let table = [
            (Pending, Action::Settle, Ok(Settled)),
            (Pending, Action::Reverse, Ok(Reversed)),
            (Pending, Action::Expire, Ok(Expired)),
            (Settled, Action::Refund, Ok(Refunded)),
        ];
        assert_only(Status::after, &table);
    }
}
