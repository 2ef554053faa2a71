//! A payable's state machine.

use crate::primitives::error::{Code, Error, Result};
use crate::primitives::string_enum;

string_enum! {
    #[schemars(rename = "PayableStatus")]
    pub enum Status { Draft, PendingApproval, Approved, Declined, Processing, Paid, PaymentFailed, Void }
}

string_enum! {
    pub enum Action {
        /// Submit one that is within the approval threshold.
        Submit,
        SubmitForApproval,
        Approve,
        Decline,
        Pay,
        Retry,
        /// The payment of all that remained has completed.
        PaymentCompleted,
        /// A payment of less has completed.
        PartCompleted,
        PaymentFailed,
        PaymentCancelled,
        PaymentReturned,
        /// Change anything but its amount and its contact.
        Edit,
        /// Change its amount or its contact.
        ChangeTerms,
        Void,
        MarkPaid,
        /// Its contact's bank account is no longer the one that was approved.
        BankChanged,
    }
}

impl Status {
    pub fn after(self, action: Action) -> Result<Self> {
        use Status::{
            Approved, Declined, Draft, Paid, PaymentFailed, PendingApproval, Processing, Void,
        };
        let forbidden = |done, needs| Err(Error::forbidden_by(self, "payable", done, needs));
        match (action, self) {
            (Action::Submit, Draft | Declined)
            | (Action::Approve, PendingApproval)
            | (Action::PaymentCancelled | Action::PartCompleted, Processing) => Ok(Approved),
            (Action::SubmitForApproval, Draft | Declined)
            | (Action::BankChanged, Approved | PaymentFailed) => Ok(PendingApproval),
            (Action::Decline, PendingApproval) => Ok(Declined),
            (Action::Pay, Approved | PaymentFailed) | (Action::Retry, PaymentFailed) => {
                Ok(Processing)
            }
            (Action::PaymentCompleted, Processing)
            | (Action::MarkPaid, Draft | PendingApproval | Approved | Declined | PaymentFailed) => {
                Ok(Paid)
            }
            (Action::PaymentFailed, Processing)
            | (Action::PaymentReturned, Paid | Approved | PaymentFailed) => Ok(PaymentFailed),
            // An earlier part can come back whatever has happened since.
            (Action::PaymentReturned, Draft | PendingApproval | Declined | Processing | Void)
            | (Action::Edit, Draft | PendingApproval | Approved | Declined | PaymentFailed) => {
                Ok(self)
            }
            (
                Action::ChangeTerms,
                Draft | PendingApproval | Approved | Declined | PaymentFailed,
            ) => Ok(Draft),
            (Action::Void, Draft | PendingApproval | Approved | Declined | PaymentFailed) => {
                Ok(Void)
            }

            (Action::Pay | Action::Retry, Processing) => Err(Code::PaymentInProgress.because(
                "This payable already has a payment on its way. If that one fails or is cancelled, \
                 retry with the same key.",
            )),
            (Action::Pay, Draft | PendingApproval) => Err(Code::ApprovalRequired.because(format!(
                "This payable is `{self}`. A draft needs POST /v1/payables/{{id}}/submit, and one \
                 that awaits approval POST /_sandbox/payables/{{id}}/approve. Then retry with the \
                 same key."
            ))),

            (
                Action::Submit | Action::SubmitForApproval,
                PendingApproval | Approved | Processing | Paid | PaymentFailed | Void,
            ) => forbidden("submitted", "`draft` or `declined`"),
            (
                Action::Approve | Action::Decline,
                Draft | Approved | Declined | Processing | Paid | PaymentFailed | Void,
            ) => forbidden("approved or declined", "`pending_approval`"),
            (Action::Pay, Declined | Paid | Void) => {
                forbidden("paid", "`approved` or `payment_failed`")
            }
            (Action::Retry, Draft | PendingApproval | Approved | Declined | Paid | Void) => {
                forbidden("retried", "`payment_failed`")
            }
            (
                Action::PaymentCompleted
                | Action::PartCompleted
                | Action::PaymentFailed
                | Action::PaymentCancelled,
                Draft | PendingApproval | Approved | Declined | Paid | PaymentFailed | Void,
            ) => forbidden("settled", "`processing`"),
            (
                Action::BankChanged,
                Draft | PendingApproval | Declined | Processing | Paid | Void,
            ) => forbidden("sent back for approval", "`approved` or `payment_failed`"),
            (Action::MarkPaid, Processing | Paid | Void) => forbidden(
                "marked as paid",
                "unpaid, not void, and have no payment on its way",
            ),
            (Action::Edit | Action::ChangeTerms | Action::Void, Processing | Paid | Void) => {
                forbidden(
                    "changed or voided",
                    "unpaid, not void, and have no payment on its way",
                )
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Action;
    use super::Status::{
        self, Approved, Declined, Draft, Paid, PaymentFailed, PendingApproval, Processing, Void,
    };
    use crate::primitives::error::Code;
    use crate::primitives::transitions::assert_only;

    #[test]
    fn a_payable_is_approved_before_it_is_paid_and_has_one_payment_at_a_time() {
        let mut table = vec![
            (Draft, Action::Submit, Ok(Approved)),
            (Draft, Action::SubmitForApproval, Ok(PendingApproval)),
            (Draft, Action::Pay, Err(Code::ApprovalRequired)),
            (PendingApproval, Action::Approve, Ok(Approved)),
            (PendingApproval, Action::Decline, Ok(Declined)),
            (PendingApproval, Action::Pay, Err(Code::ApprovalRequired)),
            (Declined, Action::Submit, Ok(Approved)),
            (Declined, Action::SubmitForApproval, Ok(PendingApproval)),
            (Approved, Action::Pay, Ok(Processing)),
            (Processing, Action::Pay, Err(Code::PaymentInProgress)),
            (Processing, Action::Retry, Err(Code::PaymentInProgress)),
            (Processing, Action::PaymentCompleted, Ok(Paid)),
            (Processing, Action::PaymentFailed, Ok(PaymentFailed)),
            (Processing, Action::PaymentCancelled, Ok(Approved)),
            (Processing, Action::PartCompleted, Ok(Approved)),
            (Paid, Action::PaymentReturned, Ok(PaymentFailed)),
            (PaymentFailed, Action::Pay, Ok(Processing)),
            (PaymentFailed, Action::Retry, Ok(Processing)),
        ];
        for unpaid in [Draft, PendingApproval, Approved, Declined, PaymentFailed] {
            table.push((unpaid, Action::Edit, Ok(unpaid)));
            table.push((unpaid, Action::ChangeTerms, Ok(Draft)));
            table.push((unpaid, Action::Void, Ok(Void)));
            table.push((unpaid, Action::MarkPaid, Ok(Paid)));
        }
        for payable in [Approved, PaymentFailed] {
            table.push((payable, Action::PaymentReturned, Ok(PaymentFailed)));
            table.push((payable, Action::BankChanged, Ok(PendingApproval)));
        }
        for other in [Draft, PendingApproval, Declined, Processing, Void] {
            table.push((other, Action::PaymentReturned, Ok(other)));
        }
        assert_only(Status::after, &table);
    }
}
