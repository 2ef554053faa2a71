//! Makes a history from a seed. It consults a model of its own, so that steps refer to what exists.

use jiff::{Timestamp, ToSpan};
use rand::prelude::*;

use super::model::{Fate, Model, Prediction, date_of, is_malformed, slot};
use super::step::{
    Act, Action, Attempt, CleoWrite, Fault, MISSING, Name, PennyWrite, Phase, Settings, Step,
    Transport, Write,
};

/// Long enough for keys to expire and payments to return; short enough to shrink quickly.
pub const HISTORY_LENGTH: usize = 250;

const HOUR: i64 = 3600;
const DAY: i64 = 24 * HOUR;
/// On, and on either side of, the five minutes and the seven days.
const JUMPS: [i64; 14] = [
    1,
    1,
    60,
    299,
    299,
    300,
    301,
    301,
    HOUR,
    5 * HOUR,
    DAY,
    3 * DAY,
    7 * DAY - 1,
    7 * DAY,
];
/// Zero is invalid, and the largest soon empty an account.
const CENTS: [i64; 10] = [
    0, 1, 250, 1999, 1999, 5000, 5001, 120_000, 950_000, 1_000_001,
];
const ACCOUNT_NUMBERS: [&str; 7] = [
    "000123456789",
    "000123456789",
    "99990002",
    "99990016",
    "99990023",
    "99990023",
    "99990010",
];

#[rustfmt::skip]
const FAULTS: [(Phase, &[Action]); 4] = {
    use Action::{Delay, Die, Drop, Error, Hold, HoldAndHangUp, Late, Reset, Truncate};
    [
        (Phase::BeforeReserve, &[Error(429), Error(500), Error(503), Drop, Reset, Delay, Hold, HoldAndHangUp]),
        (Phase::AfterReserve, &[Error(500), Error(504), Die, Die, Delay, Hold, Hold, Hold, HoldAndHangUp, Late(299), Late(600)]),
        (Phase::BeforeStore, &[Error(500), Error(503), Die]),
        (Phase::AfterCommit, &[Error(500), Error(502), Die, Die, Drop, Reset, Truncate, Delay, Hold, HoldAndHangUp]),
    ]
};

#[derive(Clone)]
pub struct History {
    pub start: Timestamp,
    pub steps: Vec<Step>,
}

struct Workload {
    random: StdRng,
    model: Model,
    attempts: Vec<Attempt>,
    /// Steps to take before any more are drawn, last first.
    planned: Vec<Act>,
}

pub fn history(seed: u64) -> History {
    let mut random = StdRng::seed_from_u64(seed);
    // A quarter hour in the 2030s, so that the clock can land on a cutoff.
    let start =
        Timestamp::from_second(1_893_456_000 + 900 * random.random_range(0..350_000)).unwrap();
    let mut workload = Workload {
        random,
        model: Model::new(start),
        attempts: Vec::new(),
        planned: Vec::new(),
    };
    let mut steps = Vec::new();
    while steps.len() < HISTORY_LENGTH {
        let number = steps.len() + 1;
        let act = workload.planned.pop().or_else(|| workload.act(number));
        if let Some(act) = act.filter(|act| workload.model.allows(act)) {
            let prediction = workload.model.apply(number, &act);
            if let (Act::Send(attempt), Prediction::Request { fate, .. }) = (&act, prediction)
                && workload.planned.is_empty()
                && workload.one_in(2)
            {
                workload.planned = workload.follow_up(number, attempt, &fate);
                workload.planned.reverse();
            }
            steps.push(Step { number, act });
        }
    }
    History { start, steps }
}

impl Workload {
    /// Nothing, if what it drew needs something that does not exist yet.
    fn act(&mut self, number: usize) -> Option<Act> {
        Some(match self.random.random_range(0..1000) {
            0 => Act::Restart,
            1..=3 => Act::Reset,
            4..=23 => Act::Configure(self.settings()),
            24..=33 => Act::Approve(self.name("payable")?),
            34..=38 => Act::Decline(self.name("payable")?),
            39..=58 => Act::FailPayment(self.name("payment")?),
            59..=78 => Act::Inspect,
            79..=158 => Act::Advance {
                seconds: self.pick(&JUMPS),
            },
            159..=208 => Act::Release(*self.model.held.keys().choose(&mut self.random)?),
            209..=233 => Act::Race(self.attempt(number).filter(|it| slot(it).is_some())?),
            234..=243 | 266..=285 => Act::PayInvoice(self.name("invoice")?, self.part()),
            286..=295 => Act::ReturnInvoicePayment(self.name("invoice")?),
            296..=305 => Act::ReturnTransfer(self.name("balance_transaction")?),
            244..=255 => {
                Act::Subscribe(self.pick(&["*", "payment.*", "invoice.*", "payable.paid"]))
            }
            256..=259 => Act::LoadFixture,
            260..=265 => Act::ResetToFixture,
            _ => {
                let mut attempt = self.attempt(number)?;
                if !is_malformed(&attempt) && self.one_in(3) {
                    attempt.fault = Some(self.fault());
                }
                Act::Send(attempt)
            }
        })
    }

    /// What a client might do next. Chance alone would seldom line these steps up.
    fn follow_up(&mut self, number: usize, attempt: &Attempt, fate: &Fate) -> Vec<Act> {
        let retry = |fault| {
            Act::Send(Attempt {
                fault,
                ..attempt.clone()
            })
        };
        let pause = Act::Advance {
            seconds: self.pick(&[1, 299, 300, 301]),
        };
        match fate {
            Fate::Held => {
                let fault = self.one_in(2).then_some(attempt.fault).flatten();
                vec![pause, retry(fault), Act::Release(number), retry(None)]
            }
            Fate::Lost(_) => vec![retry(None), pause, retry(None)],
            Fate::Answered(answer) if matches!(answer.status, 403 | 422 | 429 | 500..) => {
                vec![retry(None)]
            }
            // Part after part, some days apart, so that one can come back while another travels.
            Fate::Answered(answer)
                if answer.status == 201
                    && self.one_in(2)
                    && let Write::Cleo(CleoWrite::PayPayable(payable, Some(_))) =
                        &attempt.write =>
            {
                let next_part = Act::Send(Attempt {
                    write: Write::Cleo(CleoWrite::PayPayable(payable.clone(), self.part())),
                    key: Some(format!("key-{number}-next")),
                    fault: None,
                    ..attempt.clone()
                });
                let days = Act::Advance { seconds: 3 * DAY };
                vec![days.clone(), next_part, days, Act::Inspect]
            }
            Fate::Answered(_) => {
                let other = self
                    .one_in(3)
                    .then(|| self.lookalike(&attempt.write))
                    .flatten();
                let reuse = |write| {
                    Act::Send(Attempt {
                        write,
                        fault: None,
                        ..attempt.clone()
                    })
                };
                other.map(reuse).into_iter().collect()
            }
        }
    }

    fn attempt(&mut self, number: usize) -> Option<Attempt> {
        let mut attempt = Attempt {
            write: self.write()?,
            key: Some(format!("key-{number}")),
            transport: if self.one_in(4) {
                Transport::Mcp
            } else {
                Transport::Rest
            },
            is_respelled: false,
            fault: None,
        };
        let earlier = recent(&mut self.random, &self.attempts).cloned();
        match (self.random.random_range(0..100), earlier) {
            (0..38, Some(earlier)) => attempt = earlier,
            (38..44, Some(earlier)) => attempt.key = earlier.key,
            (44..47, Some(earlier)) => {
                attempt = Attempt {
                    transport: attempt.transport,
                    ..earlier
                }
            }
            (47..50, Some(earlier)) => attempt.write = earlier.write,
            (50..56, Some(earlier)) => {
                attempt = Attempt {
                    write: self.lookalike(&earlier.write)?,
                    ..earlier
                }
            }
            (56..60, _) => attempt.key = None,
            (60..62, _) => {
                attempt.key = Some(format!("{number:k>0$}", self.pick(&[64, 65, 255, 256])));
            }
            _ => {}
        }
        attempt.is_respelled = self.one_in(4);
        self.attempts.push(attempt.clone());
        Some(attempt)
    }

    /// What a key is most easily confused with: the same body on another path, or another Penny route.
    fn lookalike(&mut self, write: &Write) -> Option<Write> {
        Some(Write::Cleo(match write {
            Write::Cleo(CleoWrite::Cancel(_)) => CleoWrite::Cancel(self.name("payment")?),
            Write::Cleo(CleoWrite::Submit(_)) => CleoWrite::Submit(self.name("payable")?),
            Write::Cleo(CleoWrite::RetryPayment(_)) => {
                CleoWrite::RetryPayment(self.name("payable")?)
            }
            Write::Cleo(CleoWrite::Archive(_)) => CleoWrite::Archive(self.name("contact")?),
            Write::Cleo(_) => return None,
            Write::Penny(_) => return self.penny_write().map(Write::Penny),
        }))
    }

    fn write(&mut self) -> Option<Write> {
        if self.one_in(3) {
            self.penny_write().map(Write::Penny)
        } else {
            self.cleo_write().map(Write::Cleo)
        }
    }

    fn cleo_write(&mut self) -> Option<CleoWrite> {
        let cents = self.pick(&CENTS);
        Some(match self.random.random_range(0..45) {
            0..3 => CleoWrite::CreateContact {
                email: self
                    .pick(&[None, None, Some("ap@acme.test"), Some("AP@acme.test")])
                    .map(str::to_owned),
                account: (!self.one_in(8)).then(|| self.pick(&ACCOUNT_NUMBERS)),
            },
            3 => CleoWrite::Archive(self.name("contact")?),
            4 => CleoWrite::Unarchive(self.name("contact")?),
            5..8 => CleoWrite::CreatePayable {
                contact: self.name("contact")?,
                cents,
            },
            8..12 => CleoWrite::Submit(self.name("payable")?),
            12..18 => CleoWrite::PayContact {
                contact: self.name("contact")?,
                cents,
                same_day: self.one_in(3),
            },
            18..23 | 39..43 => CleoWrite::PayPayable(self.name("payable")?, self.part()),
            43 => CleoWrite::MarkPayablePaid(self.name("payable")?),
            23..25 => CleoWrite::RetryPayment(self.name("payable")?),
            25..29 => CleoWrite::Cancel(self.name("payment")?),
            29 | 44 => CleoWrite::Deposit(cents),
            30..32 => CleoWrite::Withdraw(cents),
            32..34 => CleoWrite::CreateInvoice {
                contact: self.name("contact")?,
                cents,
                due: (self.pick(&[None, Some(-1), Some(0), Some(2)]))
                    .map(|days: i64| date_of(self.model.time.now) + days.days()),
            },
            34..37 => CleoWrite::SendInvoice(self.name("invoice")?),
            37 => CleoWrite::VoidInvoice(self.name("invoice")?),
            _ => CleoWrite::MarkPaid(self.name("invoice")?),
        })
    }

    fn penny_write(&mut self) -> Option<PennyWrite> {
        let (account, cents) = (self.pick(&[0, 0, 1]), self.pick(&CENTS));
        Some(match self.random.random_range(0..12) {
            0..3 => PennyWrite::Transfer {
                from: account,
                cents,
            },
            3..5 => PennyWrite::Payment {
                account,
                cents,
                is_debit: self.one_in(2),
            },
            5 => PennyWrite::CreateCard { account },
            6..8 => PennyWrite::Purchase {
                card: self.name("card")?,
                cents,
            },
            _ => PennyWrite::Update {
                transaction: self.name("transaction")?,
                status: self.pick(&["settled", "settled", "reversed", "refunded"]),
            },
        })
    }

    fn part(&mut self) -> Option<i64> {
        self.pick(&[None, None, Some(1), Some(250), Some(1749), Some(5000)])
    }

    fn fault(&mut self) -> Fault {
        let (phase, actions) = self.pick(&FAULTS);
        let action = self.pick(actions);
        let needs_rule = matches!(
            action,
            Action::Delay | Action::HoldAndHangUp | Action::Late(_)
        );
        Fault {
            phase,
            action,
            is_rule: needs_rule || self.one_in(6),
        }
    }

    fn settings(&mut self) -> Settings {
        Settings {
            is_unverified: self.one_in(10),
            is_locked: self.one_in(10),
            disabled_feature: self.pick(&[
                None,
                None,
                None,
                None,
                Some("balance"),
                Some("same_day"),
                Some("invoices"),
            ]),
            approval_threshold: self.pick(&[None, None, Some(250), Some(5000)]),
            list_lag: self.pick(&[0, 0, 300, DAY]),
        }
    }

    fn name(&mut self, kind: &str) -> Option<Name> {
        if self.one_in(40) {
            return Some(MISSING.to_owned());
        }
        let names = self.model.time.names.iter();
        let of_kind: Vec<_> = names.filter(|name| name.starts_with(kind)).collect();
        recent(&mut self.random, &of_kind).map(|&name| name.clone())
    }

    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        *choices.choose(&mut self.random).unwrap()
    }

    fn one_in(&mut self, chances: u32) -> bool {
        self.random.random_ratio(1, chances)
    }
}

/// Mostly one of the last few, so that steps bear on each other.
fn recent<'a, T>(random: &mut StdRng, items: &'a [T]) -> Option<&'a T> {
    let reach = *[2, 2, 8, usize::MAX].choose(random).unwrap();
    items[items.len().saturating_sub(reach)..].choose(random)
}
