//! A balance transaction's state machine.

use crate::primitives::error::{Error, Result};
use crate::primitives::string_enum;

string_enum! {
    #[schemars(rename = "BalanceTransactionStatus")]
    pub enum Status { Pending, Completed, Failed, Cancelled }
}

string_enum! {
    pub enum Action { Complete, Fail, Cancel }
}

impl Status {
    pub fn after(self, action: Action) -> Result<Self> {
        match (self, action) {
            (Self::Pending, Action::Complete) => Ok(Self::Completed),
            (Self::Pending, Action::Fail) => Ok(Self::Failed),
            (Self::Pending, Action::Cancel) => Ok(Self::Cancelled),
            (
                Self::Completed | Self::Failed | Self::Cancelled,
                Action::Complete | Action::Fail | Action::Cancel,
            ) => Err(Error::forbidden_by(
                self,
                "transaction",
                "settled or failed",
                "`pending`",
            )),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Action;
    use super::Status::{self, Cancelled, Completed, Failed, Pending};
    use crate::primitives::transitions::assert_only;

    #[test]
    fn only_a_pending_transaction_changes() {
        let table = [
            (Pending, Action::Complete, Ok(Completed)),
            (Pending, Action::Fail, Ok(Failed)),
            (Pending, Action::Cancel, Ok(Cancelled)),
        ];
        assert_only(Status::after, &table);
    }
}
