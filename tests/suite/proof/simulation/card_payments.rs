//! Seeded histories of Stripe's PaymentIntents and refunds, against a model of their own.
//!
//! Stripe shares no money and no key with the other dialects, so its histories stand apart.

use std::collections::{BTreeSet, HashMap};

use rand::prelude::*;
use serde_json::Value;

use crate::harness::{Business, Database, Server, race};
use crate::proof::scale;
use crate::stripe::shop::{INTENTS, START, form};

const DAY: u64 = 24 * 3600;
const STEPS: usize = 250;

#[derive(Debug, Clone, Copy, PartialEq)]
enum Write {
    Create {
        amount: i64,
        is_good: bool,
        is_manual: bool,
        confirms: bool,
    },
    /// The numbers are places in the order of creation. A confirmation brings a new card.
    Confirm {
        intent: usize,
        is_good: bool,
    },
    Capture {
        intent: usize,
        amount: Option<i64>,
    },
    Cancel {
        intent: usize,
    },
    Refund {
        intent: usize,
        amount: Option<i64>,
    },
}

#[derive(Debug, Clone, Default)]
struct Intent {
    status: &'static str,
    is_manual: bool,
    amount: i64,
    captured: i64,
    refunded: i64,
    lapses_at: u64,
}

#[derive(Default)]
struct Model {
    now: u64,
    intents: Vec<Intent>,
    /// The request that used each key, when it did, and the status that was stored.
    keys: HashMap<String, (Write, u64, u16)>,
}

impl Intent {
    fn confirm(&mut self, is_good: bool, now: u64) -> u16 {
        if !is_good {
            self.status = "requires_payment_method";
            return 402;
        }
        if self.is_manual {
            (self.status, self.lapses_at) = ("requires_capture", now + 7 * DAY);
        } else {
            (self.status, self.captured) = ("succeeded", self.amount);
        }
        200
    }

    fn held(&self) -> i64 {
        if self.status == "requires_capture" {
            self.amount
        } else {
            0
        }
    }
}

impl Model {
    fn run(&mut self, write: Write) -> u16 {
        let intent = match write {
            Write::Create {
                amount,
                is_good,
                is_manual,
                confirms,
            } => {
                let mut new = Intent {
                    status: "requires_confirmation",
                    is_manual,
                    amount,
                    ..Intent::default()
                };
                let status = if confirms {
                    new.confirm(is_good, self.now)
                } else {
                    200
                };
                self.intents.push(new);
                return status;
            }
            Write::Confirm { intent, .. }
            | Write::Capture { intent, .. }
            | Write::Cancel { intent }
            | Write::Refund { intent, .. } => &mut self.intents[intent],
        };
        let left = intent.captured - intent.refunded;
        match (write, intent.status) {
            (
                Write::Confirm { is_good, .. },
                "requires_confirmation" | "requires_payment_method",
            ) => {
                return intent.confirm(is_good, self.now);
            }
            (Write::Capture { amount, .. }, "requires_capture")
                if amount <= Some(intent.amount) =>
            {
                (intent.status, intent.captured) = ("succeeded", amount.unwrap_or(intent.amount));
            }
            (Write::Cancel { .. }, status) if status.starts_with("requires") => {
                intent.status = "canceled";
            }
            (Write::Refund { amount, .. }, _) if left > 0 && amount <= Some(left) => {
                intent.refunded += amount.unwrap_or(left);
            }
            _ => return 400,
        }
        200
    }

    /// The status that the client gets, unless the answer is lost, and whether it is a replay.
    fn send(&mut self, write: Write, key: &str, fault: &str) -> (Option<u16>, bool) {
        if fault == "before_reserve:error:503" {
            return (Some(503), false);
        }
        match self
            .keys
            .get(key)
            .filter(|(_, since, _)| self.now < since + DAY)
        {
            Some(&(first, _, status)) if first == write => return (Some(status), true),
            Some(_) => return (Some(400), false),
            None => {}
        }
        let status = if fault == "after_reserve:error:500" {
            500
        } else {
            self.run(write)
        };
        let (stored, told) = match fault {
            // A refusal never gets as far as these phases.
            _ if status == 400 => (400, Some(400)),
            "before_store:error:500" | "after_commit:error:500" => (500, Some(500)),
            "after_commit:error:502" => (status, Some(502)),
            "after_commit:drop" => (status, None),
            _ => (status, Some(status)),
        };
        self.keys.insert(key.to_owned(), (write, self.now, stored));
        (told, false)
    }

    fn advance(&mut self, seconds: u64) {
        self.now += seconds;
        for intent in &mut self.intents {
            if intent.held() > 0 && intent.lapses_at <= self.now {
                intent.status = "canceled";
            }
        }
    }
}

fn pick_write(random: &mut StdRng, intents: usize) -> Write {
    let amount = *[None, None, Some(1), Some(400), Some(999), Some(5001)]
        .choose(random)
        .unwrap();
    let (intent, is_good) = (
        intents.saturating_sub(random.random_range(1..6)),
        random.random_bool(0.7),
    );
    match if intents == 0 {
        0
    } else {
        random.random_range(0..10)
    } {
        0..3 => Write::Create {
            amount: *[50, 999, 5000].choose(random).unwrap(),
            is_good,
            is_manual: random.random(),
            confirms: random.random_bool(0.7),
        },
        3..5 => Write::Confirm { intent, is_good },
        5 | 6 => Write::Capture { intent, amount },
        7 => Write::Cancel { intent },
        _ => Write::Refund { intent, amount },
    }
}

fn path_and_body(write: Write, ids: &[String]) -> (String, String) {
    let card = |is_good| {
        format!(
            "payment_method=pm_card_{}",
            if is_good { "visa" } else { "chargeDeclined" }
        )
    };
    let optional =
        |name, amount: Option<i64>| amount.map(|it| format!("{name}={it}")).unwrap_or_default();
    let of = |intent: usize, action| format!("{INTENTS}/{}/{action}", ids[intent]);
    match write {
        Write::Create {
            amount,
            is_good,
            is_manual,
            confirms,
        } => {
            let method = if is_manual { "manual" } else { "automatic" };
            (
                INTENTS.to_owned(),
                format!(
                    "amount={amount}&currency=usd&confirm={confirms}&capture_method={method}&{}",
                    card(is_good)
                ),
            )
        }
        Write::Confirm { intent, is_good } => (of(intent, "confirm"), card(is_good)),
        Write::Capture { intent, amount } => {
            (of(intent, "capture"), optional("amount_to_capture", amount))
        }
        Write::Cancel { intent } => (of(intent, "cancel"), String::new()),
        Write::Refund { intent, amount } => (
            "/v1/refunds".to_owned(),
            format!(
                "payment_intent={}&{}",
                ids[intent],
                optional("amount", amount)
            ),
        ),
    }
}

/// Compares every intent, its charge and the ledger with the model.
fn inspect(business: &Business, model: &Model, ids: &[String]) {
    let number = |value: &Value| value.as_i64().unwrap_or(0);
    let newest = business.list(INTENTS);
    assert_eq!(
        (newest.len(), newest[0]["id"].as_str()),
        (ids.len().min(100), ids.last().map(String::as_str))
    );
    for (expected, id) in model.intents.iter().zip(ids) {
        let intent = business.read(&format!("{INTENTS}/{id}?expand[]=latest_charge"));
        let charge = &intent["latest_charge"];
        let (captured, refunded) = (
            number(&charge["amount_captured"]),
            number(&charge["amount_refunded"]),
        );
        assert!(refunded <= captured && captured <= number(&intent["amount"]));
        assert_eq!(
            (
                intent["status"].as_str().unwrap(),
                number(&intent["amount_capturable"]),
                captured,
                refunded
            ),
            (
                expected.status,
                expected.held(),
                expected.captured,
                expected.refunded
            )
        );
    }
    let ledger = business.read("/_sandbox/ledger");
    assert_eq!(ledger["balanced"], true);
    let sum = |start: &str| -> i64 {
        let accounts = ledger["accounts"].as_array().unwrap().iter();
        accounts
            .filter(|it| it["name"].as_str().unwrap().starts_with(start))
            .map(|it| number(&it["balance"]))
            .sum()
    };
    let total = |part: fn(&Intent) -> i64| model.intents.iter().map(part).sum::<i64>();
    assert_eq!(sum("stripe:held"), total(Intent::held));
    assert_eq!(
        sum("stripe:"),
        total(|it| it.held() + it.captured - it.refunded)
    );
}

/// Plays one history, and returns the kinds of answer that it reached.
fn play(server: &mut Server, seed: u64) -> BTreeSet<(u16, bool)> {
    let (mut random, mut model) = (StdRng::seed_from_u64(seed), Model::default());
    let business = server.business_of(&format!("sk_test_{seed}"));
    business.freeze_at(START);
    let (mut ids, mut sent, mut reached) =
        (Vec::new(), Vec::<(Write, String)>::new(), BTreeSet::new());
    let faults = [
        "before_reserve:error:503",
        "after_reserve:error:500",
        "before_store:error:500",
        "after_commit:error:500",
        "after_commit:error:502",
        "after_commit:drop",
    ];
    for step in 0..STEPS {
        if random.random_bool(0.06) {
            let seconds = *[60, DAY - 60, DAY, 6 * DAY, 7 * DAY]
                .choose(&mut random)
                .unwrap();
            business.advance_seconds(seconds);
            model.advance(seconds);
        }
        if step == STEPS / 2 {
            server.kill();
            server.restart();
        }
        let new = pick_write(&mut random, ids.len());
        let earlier = sent
            .get(sent.len().saturating_sub(random.random_range(1..8)))
            .cloned();
        let (write, key) = match (random.random_range(0..10), earlier) {
            (0..3, Some(retry)) => retry,
            (3, Some((_, used))) => (new, used),
            _ => (new, format!("key-{step}")),
        };
        let fault = faults
            .get(random.random_range(0..15))
            .copied()
            .unwrap_or_default();
        let (status, is_replay) = model.send(write, &key, fault);

        let (path, body) = path_and_body(write, &ids);
        let request = form(business.post(&path), &body).key(&key);
        let context = format!(
            "PLAYMONEY_TEST_SEED={seed}, step {step}: {write:?} under {key} with `{fault}`"
        );
        if fault.is_empty() && random.random_bool(0.2) {
            let replies = race(vec![request; 3]);
            let is_expected = |it: &crate::harness::Reply| Some(it.status) == status;
            assert!(replies.iter().any(is_expected), "{context}: {replies:?}");
            assert!(
                replies.iter().all(|it| is_expected(it) || it.status == 409),
                "{context}: {replies:?}"
            );
        } else {
            let reply = if fault.is_empty() {
                request
            } else {
                request.fault(fault)
            }
            .try_send()
            .ok();
            assert_eq!(
                reply.as_ref().map(|it| (it.status, it.is_replay())),
                status.zip(Some(is_replay)),
                "{context}: {reply:?}"
            );
        }
        if ids.len() < model.intents.len() {
            ids.push(
                business.read(&format!("{INTENTS}?limit=1"))["data"][0]["id"]
                    .as_str()
                    .unwrap()
                    .to_owned(),
            );
        }
        reached.extend(status.zip(Some(is_replay)));
        sent.push((write, key));
        if step % 50 == 49 {
            inspect(&business, &model, &ids);
        }
    }
    reached
}

#[test]
fn stripes_payments_and_refunds_agree_with_their_model() {
    let steps = usize::try_from(scale::number("PLAYMONEY_TEST_STEPS", 1000)).unwrap();
    let mut server = scale::server(&Database::new());
    let seeds = (scale::first_seed()..).take(steps.div_ceil(STEPS));
    let reached: BTreeSet<_> = seeds.flat_map(|seed| play(&mut server, seed)).collect();
    for status in [200, 400, 402, 500] {
        assert!(
            steps < 1000 || reached.contains(&(status, true)),
            "no history replays a {status}"
        );
    }
}
