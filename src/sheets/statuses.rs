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
        "paid paidinfull fullypaid closed settled deposited notdeposited cleared complete completed yes true",
    ),
    (Status::Void, "void voided deleted cancelled canceled"),
];

impl Status {
    pub fn of(cell: &str) -> Option<Self> {
        let word = plain(cell);
        let known = WORDS.iter().find(|it| it.1.split(' ').any(|it| it == word));
        // As in `Overdue 12 days` and `Paid (not deposited)`.
        let starts = [
            ("overdue", Self::Open),
            ("pastdue", Self::Open),
            ("due", Self::Open),
            ("partiallypaid", Self::PartlyPaid),
            ("paid", Self::Paid),
        ];
        let by_start = || {
            starts
                .iter()
                .find(|it| word.starts_with(it.0))
                .map(|it| it.1)
        };
        known.map(|it| it.0).or_else(by_start)
    }
}

pub enum RowType {
    Of(Kind),
    /// A payment, a credit note or the like.
    Settlement,
    Other,
    Blank,
}

impl RowType {
    pub fn of(cell: &str) -> Self {
        const SETTLEMENTS: [&str; 4] = ["payment", "pmt", "credit", "refund"];
        match plain(cell).as_str() {
            "" => Self::Blank,
            "bill" | "accpay" | "purchaseinvoice" | "supplierinvoice" | "vendorbill"
            | "vendorinvoice" | "payableinvoice" => Self::Of(Kind::Bill),
            "invoice" | "salesinvoice" | "accrec" | "customerinvoice" | "receivableinvoice" => {
                Self::Of(Kind::Invoice)
            }
            word if SETTLEMENTS.iter().any(|it| word.contains(it)) => Self::Settlement,
            _ => Self::Other,
        }
    }
}
