//! The words that accounting packages have for a status, and for a kind of row.

use super::fields::{Kind, plain};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Status {
    Draft,
    NeedsApproval,
    Declined,
    Open,
    PartlyPaid,
    Paid,
    Void,
}

const WORDS: [(Status, &str); 7] = [
    (Status::Draft, "draft new notsent unsent"),
    (
        Status::NeedsApproval,
        "needsapproval awaitingapproval pendingapproval waitingforapproval forapproval submitted \
         assigned approving unapproved notapproved needsreview onhold",
    ),
    (Status::Declined, "declined denied rejected"),
    (
        Status::Open,
        "open unpaid notpaid overdue pastdue late due notdue notdueyet current outstanding sent viewed \
         awaitingpayment pendingpayment pending authorised authorized approved unassigned readytopay \
         scheduled no false",
    ),
    (
        Status::PartlyPaid,
        "partiallypaid partlypaid partpaid partial partialpaid partialpayment partpayment paidinpart",
    ),
    (
        Status::Paid,
        "paid paidinfull fullypaid closed settled deposited cleared complete completed yes true",
    ),
    (Status::Void, "void voided deleted cancelled canceled"),
];

impl Status {
    pub fn of(cell: &str) -> Option<Self> {
        let word = plain(cell);
        let known = WORDS.iter().find(|it| it.1.split(' ').any(|it| it == word));
        // As in `Overdue 12 days` and `Due in 3 days`.
        let is_dated = ["overdue", "pastdue", "due"]
            .iter()
            .any(|it| word.starts_with(it));
        known.map(|it| it.0).or(is_dated.then_some(Self::Open))
    }
}

pub enum RowType {
    Of(Kind),
    /// Such as a payment or a credit note, which a list of transactions has among its bills.
    Other,
    /// Such as a cost's category.
    Unknown,
}

impl RowType {
    pub fn of(cell: &str) -> Self {
        const OTHERS: &str = "payment credit refund journal check cheque deposit transfer receipt \
                              estimate quote order expense";
        match plain(cell).as_str() {
            "bill" | "accpay" | "purchaseinvoice" | "supplierinvoice" | "vendorbill"
            | "vendorinvoice" => Self::Of(Kind::Bill),
            "invoice" | "salesinvoice" | "accrec" | "customerinvoice" => Self::Of(Kind::Invoice),
            word if OTHERS.split(' ').any(|it| word.contains(it)) => Self::Other,
            _ => Self::Unknown,
        }
    }
}
