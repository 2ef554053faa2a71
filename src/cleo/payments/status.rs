//! A payment's state machine.

use crate::primitives::error::{Error, Result};
use crate::primitives::string_enum;

string_enum! {
    #[schemars(rename = "PaymentStatus")]
    pub enum Status { Scheduled, Pending, Processing, Completed, Failed, Returned, Cancelled }
}

string_enum! {
    pub enum Action {
        /// Its scheduled date begins.
        FallDue,
        /// Its cutoff passes.
        Leave,
        Complete,
        Fail,
        Return,
        Cancel,
    }
}

impl Status {
    pub fn after(self, action: Action) -> Result<Self> {
        use Status::{Cancelled, Completed, Failed, Pending, Processing, Returned, Scheduled};
        let forbidden = |done, needs| Err(Error::forbidden_by(self, "payment", done, needs));
        match (action, self) {
            (Action::FallDue, Scheduled) => Ok(Pending),
            (Action::Leave, Pending) => Ok(Processing),
            (Action::Complete, Processing) => Ok(Completed),
            (Action::Fail, Processing) => Ok(Failed),
            (Action::Return, Completed) => Ok(Returned),
            (Action::Cancel, Scheduled | Pending) => Ok(Cancelled),

            (Action::FallDue, Pending | Processing | Completed | Failed | Returned | Cancelled) => {
                forbidden("released", "`scheduled`")
            }
            (Action::Leave, Scheduled | Processing | Completed | Failed | Returned | Cancelled) => {
                forbidden("sent", "`pending`")
            }
            (
                Action::Complete | Action::Fail,
                Scheduled | Pending | Completed | Failed | Returned | Cancelled,
            ) => forbidden("settled or failed", "on its way"),
            (Action::Return, Scheduled | Pending | Processing | Failed | Returned | Cancelled) => {
                forbidden("returned", "`completed`")
            }
            (Action::Cancel, Processing | Completed | Failed | Returned | Cancelled) => {
                forbidden("cancelled", "`scheduled` or `pending`")
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Action;
    use super::Status::{
        self, Cancelled, Completed, Failed, Pending, Processing, Returned, Scheduled,
    };
    use crate::primitives::transitions::assert_only;

    #[test]
    fn a_payment_only_goes_forward() {
        let table = [
            (Scheduled, Action::FallDue, Ok(Pending)),
            (Scheduled, Action::Cancel, Ok(Cancelled)),
            (Pending, Action::Leave, Ok(Processing)),
            (Pending, Action::Cancel, Ok(Cancelled)),
            (Processing, Action::Complete, Ok(Completed)),
            (Processing, Action::Fail, Ok(Failed)),
            (Completed, Action::Return, Ok(Returned)),
        ];
        assert_only(Status::after, &table);
    }
}
