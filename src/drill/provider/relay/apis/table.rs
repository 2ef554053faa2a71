//! The shape of a provider's table, and the short forms in which one is written.

/// A place in a body is a JSON pointer. Of several, the first that is there counts.
pub struct Api {
    pub name: &'static str,
    /// Places in its answers, each with how its value starts. Other APIs have paths like its own.
    pub marks: &'static [(&'static str, &'static str)],
    pub routes: &'static [MoneyRoute],
    /// Headers, or places in a request.
    pub keys: &'static [&'static str],
    /// Each with the place of its currency.
    pub amounts: &'static [(&'static str, &'static str)],
    pub unit: Unit,
    pub parties: &'static [&'static str],
    pub memos: &'static [&'static str],
    /// Where a capture, a cancel or a refund names its payment, if not in its path.
    pub originals: &'static [&'static str],
    /// The body of its own 500.
    pub internal_error: &'static str,
    /// Whether a key that got that 500 gets it again.
    pub stores_errors: bool,
}

pub enum Unit {
    /// ISO 4217's, but in these currencies.
    Minor {
        except: &'static [&'static str],
    },
    Major,
    Unknown,
}

/// A POST that can move money.
pub struct MoneyRoute {
    /// How its path ends. `{id}` is the payment that it acts on.
    pub path: &'static str,
    pub noun: &'static str,
    pub effect: Effect,
    /// What it answers with. The first that is there counts.
    pub answers: &'static [Object],
    /// The place of a flag without which it only prepares a movement.
    pub only_if: Option<&'static str>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Effect {
    Moves,
    /// Takes what a payment holds.
    Captures,
    Cancels,
    Refunds,
}

/// Its lists of statuses have spaces between them.
pub struct Object {
    /// Its place in a body. All other places are below this one.
    pub at: &'static str,
    pub id: &'static str,
    /// The place of a total that grows with each movement under one id.
    pub version: Option<&'static str>,
    /// None if its id alone says that money moved.
    pub status: Option<&'static str>,
    /// Money has moved, is held, or is on its way.
    pub moved: &'static str,
    /// A later call may move it.
    pub prepared: &'static str,
    /// A buyer may move it with no call of the client's. A GET of the object then shows that.
    pub waiting: &'static str,
    /// It was refused, or has been given back.
    pub refused: &'static str,
}

pub const OBJECT: Object = Object {
    at: "",
    id: "/id",
    version: None,
    status: Some("/status"),
    moved: "",
    prepared: "",
    waiting: "",
    refused: "",
};

pub const fn moves(
    path: &'static str,
    noun: &'static str,
    answers: &'static [Object],
) -> MoneyRoute {
    MoneyRoute {
        path,
        noun,
        effect: Effect::Moves,
        answers,
        only_if: None,
    }
}

pub const fn captures(path: &'static str, answers: &'static [Object]) -> MoneyRoute {
    MoneyRoute {
        effect: Effect::Captures,
        ..moves(path, "capture", answers)
    }
}

pub const fn refunds(path: &'static str, answers: &'static [Object]) -> MoneyRoute {
    MoneyRoute {
        effect: Effect::Refunds,
        ..moves(path, "refund", answers)
    }
}

/// Any 2xx says that it is done.
pub const fn cancels(path: &'static str) -> MoneyRoute {
    MoneyRoute {
        effect: Effect::Cancels,
        ..moves(path, "cancellation", &[])
    }
}

impl MoneyRoute {
    pub const fn only_if(self, flag: &'static str) -> Self {
        Self {
            only_if: Some(flag),
            ..self
        }
    }
}
