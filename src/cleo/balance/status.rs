//! A balance transaction's state machine.

use crate::primitives::error::{Error, Result};
use crate::primitives::words;

words! {
    #[schemars(rename = "BalanceTransactionStatus")]
    pub enum Status { Pending, Completed, Failed, Cancelled }
}

words! {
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
