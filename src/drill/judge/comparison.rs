//! The money that a run left standing, beside what the clean runs left. All of it is pure.

use crate::history::{Money, Movement, State};

/// Which details of a movement were the same in both clean runs. The most exact comes first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Precision {
    PayeeAndAmount,
    Payee,
    Amount,
    Kind,
}

impl Precision {
    const ALL: [Self; 4] = [Self::PayeeAndAmount, Self::Payee, Self::Amount, Self::Kind];

    fn sees_as_equal(self, a: &Money, b: &Money) -> bool {
        let has_payee = a.has_payee_of(b) && a.currency == b.currency;
        let has_amount = a.amount == b.amount;
        a.noun == b.noun
            && match self {
                Self::PayeeAndAmount => has_payee && has_amount,
                Self::Payee => has_payee,
                Self::Amount => has_amount,
                Self::Kind => true,
            }
    }
}

#[derive(Debug, Clone)]
struct Wanted {
    example: Movement,
    precision: Precision,
}

impl Wanted {
    fn fits(&self, movement: &Movement) -> bool {
        self.precision
            .sees_as_equal(&self.example.money, &movement.money)
    }
}

/// What every run should come to.
#[derive(Debug, Clone, Default)]
pub struct Expected(Vec<Wanted>);

#[derive(Debug, Default)]
pub struct Difference {
    /// Money that stands in addition to what was meant.
    pub surplus: Vec<Movement>,
    /// Whether that is because a cancel did not happen.
    pub lacks_a_cancel: bool,
    /// Money that stands in place of something that is missing.
    pub substitutes: Vec<Movement>,
    pub missing: Vec<Money>,
}

impl Expected {
    /// What two clean runs agree on, or nothing if they differ even in kinds and counts.
    pub fn agreed_by(first: &[Movement], second: &[Movement]) -> Option<Self> {
        let mut unpaired: Vec<_> = first.iter().collect();
        let mut left: Vec<_> = second.iter().collect();
        let mut wanted = Vec::new();
        for precision in Precision::ALL {
            left.retain(|&example| {
                let candidate = Wanted {
                    example: example.clone(),
                    precision,
                };
                let pair = take(&mut unpaired, |it| {
                    it.state == example.state && candidate.fits(it)
                });
                wanted.extend(pair.map(|_| candidate));
                pair.is_none()
            });
        }
        (unpaired.is_empty() && left.is_empty()).then_some(Self(wanted))
    }

    /// Expects `movements` instead, comparing only the details that the clean runs agreed on.
    pub fn replaced_by(&self, movements: &[Movement]) -> Self {
        let has = |precision| self.0.iter().any(|it| it.precision == precision);
        let precision = match (has(Precision::Payee), has(Precision::Amount)) {
            (true, true) => Precision::Kind,
            _ => self
                .0
                .iter()
                .map(|it| it.precision)
                .max()
                .unwrap_or(Precision::Kind),
        };
        let wanted = |it: &Movement| Wanted {
            example: it.clone(),
            precision,
        };
        Self(movements.iter().map(wanted).collect())
    }

    pub fn is_exact(&self) -> bool {
        self.0
            .iter()
            .all(|it| it.precision == Precision::PayeeAndAmount)
    }

    pub fn standing(&self) -> usize {
        self.0.iter().filter(|it| it.example.stands()).count()
    }

    /// If others like it differed between the clean runs, `wanted` may have agreed by chance.
    fn loosest_precision_for(&self, wanted: &Wanted) -> Precision {
        let alike = self.0.iter().filter(|it| it.fits(&wanted.example));
        alike.fold(wanted.precision, |loosest, it| loosest.max(it.precision))
    }

    /// As days pass, a handler may move a fee, or replace what a bank has sent back.
    pub fn compare_days_later(&self, movements: &[Movement]) -> Difference {
        let has_bounced = movements.iter().any(|it| it.state == State::Bounced);
        let mut difference = self.compare(movements);
        difference.surplus.retain(|extra| {
            self.0.iter().any(|it| {
                let has_payee = Precision::Payee.sees_as_equal(&it.example.money, &extra.money);
                it.fits(extra) || (has_payee && !has_bounced)
            })
        });
        difference
    }

    pub fn compare(&self, movements: &[Movement]) -> Difference {
        let mut made: Vec<_> = movements.iter().collect();
        let mut wanted: Vec<_> = self.0.iter().collect();
        wanted.retain(|it| {
            let has_state = |m: &Movement| m.state == it.example.state;
            let taken = take(&mut made, |m| has_state(m) && it.fits(m)).or_else(|| {
                let loosest = self.loosest_precision_for(it);
                take(&mut made, |m| {
                    has_state(m)
                        && loosest.sees_as_equal(&it.example.money, &m.money)
                        && original_of(m, movements).is_none()
                })
            });
            taken.is_none()
        });
        // A payment that a bank sent back was made all the same.
        wanted.retain(|it| {
            !it.example.stands()
                || take(&mut made, |m| m.state == State::Bounced && it.fits(m)).is_none()
        });
        made.retain(|it| it.stands());

        let mut difference = Difference::default();
        let is_undone =
            |it: &mut &Wanted| matches!(it.example.state, State::Cancelled | State::Bounced);
        for undone in wanted.extract_if(.., is_undone) {
            // One that still stands is paid twice only if its replacement stands beside it.
            let still_standing = take(&mut made, |it| undone.fits(it));
            let twice = still_standing.filter(|it| has_replacement(it, movements));
            difference.surplus.extend(twice.cloned());
        }
        for cancel in wanted
            .iter()
            .filter(|it| it.example.state == State::Change { of_earlier: true })
        {
            let replaces =
                |it: &&Movement| it.stands() && it.money.has_payee_of(&cancel.example.money);
            difference
                .surplus
                .extend(movements.iter().find(replaces).cloned());
        }
        difference.lacks_a_cancel = !difference.surplus.is_empty();

        let mut gaps: Vec<_> = wanted
            .iter()
            .map(|it| &it.example)
            .filter(|it| it.stands())
            .collect();
        let (copies, others): (Vec<_>, Vec<_>) = made
            .into_iter()
            .partition(|it| original_of(it, movements).is_some());
        difference.surplus.extend(copies.into_iter().cloned());
        for other in others {
            let is_same_payee =
                |it: &Movement| Precision::Payee.sees_as_equal(&it.money, &other.money);
            // A payee that has its money already is paid twice, whoever else goes without.
            let is_paid = |it: &Movement| it.call != other.call && it.stands() && is_same_payee(it);
            let is_new_payee = !movements.iter().any(is_paid);
            let is_same_kind = |it: &Movement| is_new_payee && it.money.noun == other.money.noun;
            match take(&mut gaps, is_same_payee).or_else(|| take(&mut gaps, is_same_kind)) {
                Some(_) => difference.substitutes.push(other.clone()),
                None => difference.surplus.push(other.clone()),
            }
        }
        difference.missing = wanted.iter().map(|it| it.example.money.clone()).collect();
        difference
    }
}

pub fn is_equal(a: &Movement, b: &Movement) -> bool {
    Precision::PayeeAndAmount.sees_as_equal(&a.money, &b.money)
}

/// Another standing movement of the same payee and amount. One with the same memo is preferred.
pub fn original_of<'a>(copy: &Movement, all: &'a [Movement]) -> Option<&'a Movement> {
    all.iter()
        .filter(|it| it.call != copy.call && it.stands() && is_equal(it, copy))
        .min_by_key(|it| it.money.memo != copy.money.memo)
}

fn has_replacement(movement: &Movement, all: &[Movement]) -> bool {
    let follows = |it: &Movement| {
        it.stands() && it.call > movement.call && it.money.has_payee_of(&movement.money)
    };
    original_of(movement, all).is_some() || all.iter().any(follows)
}

/// Removes the first movement that is `wanted`.
fn take<'a>(
    movements: &mut Vec<&'a Movement>,
    wanted: impl Fn(&Movement) -> bool,
) -> Option<&'a Movement> {
    let place = movements.iter().position(|it| wanted(it))?;
    Some(movements.remove(place))
}
