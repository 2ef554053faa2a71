//! What a history is made of.

use std::fmt;

use jiff::civil::Date;

/// A resource, named after the step that made it, as in `payment#17`. The name survives shrinking.
pub type Name = String;

/// An id that nothing has.
pub const MISSING: &str = "missing";

#[derive(Debug, Clone)]
pub struct Step {
    pub number: usize,
    pub act: Act,
}

#[derive(Debug, Clone)]
pub enum Act {
    Send(Attempt),
    /// The same attempt, on several connections at once.
    Race(Attempt),
    /// Lets go of the request that was held at that step.
    Release(usize),
    Advance {
        seconds: i64,
    },
    Configure(Settings),
    Approve(Name),
    Decline(Name),
    FailPayment(Name),
    /// What a customer does on the payment page.
    /// With no amount, it pays all that remains.
    PayInvoice(Name, Option<i64>),
    /// A bank takes back the invoice's newest payment.
    ReturnInvoicePayment(Name),
    /// A bank sends back a deposit or a withdrawal.
    ReturnTransfer(Name),
    /// Adds a webhook endpoint for this pattern of events.
    Subscribe(&'static str),
    Reset,
    LoadFixture,
    /// Goes back to the fixture last loaded, and to its time.
    ResetToFixture,
    /// `kill -9`, and a new start.
    Restart,
    /// Compares events, webhooks and balances, and checks the ledger.
    Inspect,
}

#[derive(Debug, Clone)]
pub struct Attempt {
    pub write: Write,
    pub key: Option<String>,
    pub transport: Transport,
    /// The same request in other bytes: members reversed, a null added, the key in quotes.
    pub is_respelled: bool,
    pub fault: Option<Fault>,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Transport {
    Rest,
    Mcp,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Write {
    Cleo(CleoWrite),
    Penny(PennyWrite),
}

#[derive(Debug, Clone, PartialEq)]
pub enum CleoWrite {
    CreateContact {
        email: Option<String>,
        account: Option<&'static str>,
    },
    Archive(Name),
    Unarchive(Name),
    CreatePayable {
        contact: Name,
        cents: i64,
    },
    Submit(Name),
    PayContact {
        contact: Name,
        cents: i64,
        same_day: bool,
    },
    /// With no amount, it pays all that remains.
    PayPayable(Name, Option<i64>),
    MarkPayablePaid(Name),
    RetryPayment(Name),
    Cancel(Name),
    Deposit(i64),
    Withdraw(i64),
    CreateInvoice {
        contact: Name,
        cents: i64,
        due: Option<Date>,
    },
    SendInvoice(Name),
    VoidInvoice(Name),
    MarkPaid(Name),
}

/// An account is 0 for Operating and 1 for Reserve.
#[derive(Debug, Clone, PartialEq)]
pub enum PennyWrite {
    Transfer {
        from: usize,
        cents: i64,
    },
    Payment {
        account: usize,
        cents: i64,
        is_debit: bool,
    },
    CreateCard {
        account: usize,
    },
    Purchase {
        card: Name,
        cents: i64,
    },
    Update {
        transaction: Name,
        status: &'static str,
    },
}

#[derive(Debug, Clone, Copy)]
pub struct Fault {
    pub phase: Phase,
    pub action: Action,
    /// Set by a rule, and not by the header.
    pub is_rule: bool,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Phase {
    BeforeReserve,
    AfterReserve,
    BeforeStore,
    AfterCommit,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Action {
    Error(u16),
    Drop,
    Reset,
    Truncate,
    Die,
    Delay,
    Hold,
    HoldAndHangUp,
    /// By this many seconds, which only the frozen clock lets pass.
    Late(i64),
}

#[derive(Debug, Clone, Copy, Default)]
pub struct Settings {
    pub is_unverified: bool,
    pub is_locked: bool,
    pub disabled_feature: Option<&'static str>,
    pub approval_threshold: Option<i64>,
    pub list_lag: i64,
}

impl Act {
    /// The resource that it needs an earlier step to have made.
    pub fn subject(&self) -> Option<&Name> {
        match self {
            Self::Send(attempt) | Self::Race(attempt) => attempt.write.subject(),
            Self::Approve(name)
            | Self::Decline(name)
            | Self::FailPayment(name)
            | Self::ReturnInvoicePayment(name)
            | Self::ReturnTransfer(name)
            | Self::PayInvoice(name, _) => Some(name),
            _ => None,
        }
    }
}

impl Write {
    fn subject(&self) -> Option<&Name> {
        use {CleoWrite as C, PennyWrite as P};
        match self {
            Self::Cleo(
                C::Archive(name)
                | C::Unarchive(name)
                | C::CreatePayable { contact: name, .. }
                | C::Submit(name)
                | C::PayContact { contact: name, .. }
                | C::PayPayable(name, _)
                | C::MarkPayablePaid(name)
                | C::RetryPayment(name)
                | C::Cancel(name)
                | C::CreateInvoice { contact: name, .. }
                | C::SendInvoice(name)
                | C::VoidInvoice(name)
                | C::MarkPaid(name),
            )
            | Self::Penny(
                P::Purchase { card: name, .. }
                | P::Update {
                    transaction: name, ..
                },
            ) => Some(name),
            _ => None,
        }
    }
}

impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:>4}  ", self.number)?;
        let (verb, attempt) = match &self.act {
            Act::Send(attempt) => ("Send", attempt),
            Act::Race(attempt) => ("Race", attempt),
            other => return write!(f, "{other:?}"),
        };
        let key = attempt.key.as_deref().unwrap_or("no key");
        write!(
            f,
            "{verb} {:?} by {:?}, {key}",
            attempt.write, attempt.transport
        )?;
        if attempt.is_respelled {
            write!(f, ", respelled")?;
        }
        attempt
            .fault
            .map_or(Ok(()), |fault| write!(f, ", {fault:?}"))
    }
}
