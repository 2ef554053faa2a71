//! Seeded runs of random operations, after which the ledger, its entries and both APIs must agree.

use std::collections::BTreeMap;

use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use serde_json::{Value, json};

use super::scene::{Scene, with};
use crate::harness::{OPERATING, RESERVE, Reply};

const STEPS: usize = 160;
const CHECK_EVERY: usize = 20;

struct Run {
    scene: Scene,
    random: StdRng,
    contacts: [String; 3],
    banks: [String; 3],
    card: String,
    payables: Vec<String>,
    payments: Vec<String>,
    bank_transfers: Vec<String>,
    transactions: Vec<String>,
}

impl Run {
    fn new(seed: u64) -> Self {
        let scene = Scene::new();
        let contacts = ["1111", "0002", "0023"].map(|it| scene.contact_with_account(it));
        Self {
            random: StdRng::seed_from_u64(seed),
            banks: ["1111", "0001", "0023"].map(|it| scene.link_bank(it)),
            card: scene.card(Some("9000")),
            payables: contacts
                .iter()
                .map(|it| scene.submitted_payable(it))
                .collect(),
            payments: vec![scene.pay()],
            bank_transfers: vec![scene.deposit(1).send().id()],
            transactions: vec!["transaction_none".to_owned()],
            contacts,
            scene,
        }
    }

    /// Makes one call, which may well be refused.
    fn step(&mut self) -> Reply {
        let (scene, random) = (&self.scene, &mut self.random);
        let (operation, cents) = (random.random_range(0..14), random.random_range(1..400_000));
        let decimal = format!("{}.{:02}", cents / 100, cents % 100);
        let mut any = |choices: &str| {
            (*choices
                .split(' ')
                .collect::<Vec<_>>()
                .choose(random)
                .unwrap())
            .to_owned()
        };
        // Recent ones are the likeliest to be still open.
        let recent = |ids: &[String]| ids[ids.len().saturating_sub(3)..].join(" ");
        let request = match operation {
            0 | 1 => scene.payment(&any(&recent(&self.contacts)), cents).keyed(),
            2 => scene.payment_of(&any(&recent(&self.payables))),
            3 => scene.action(&any(&recent(&self.payments)), "cancel"),
            4 => scene.outcome(&any(&recent(&self.payments)), &any("settle fail return")),
            5 => scene.write(
                &format!("/v1/balance/{}", any("deposits withdrawals")),
                json!({"amount": cents, "bankAccountId": any(&recent(&self.banks))}),
            ),
            6 => scene.outcome(&any(&recent(&self.bank_transfers)), &any("settle fail")),
            7 => scene.outcome(&scene.sent_invoice(), "pay"),
            8 => scene
                .post("/_sandbox/clock/advance")
                .json(json!({"seconds": cents})),
            9 => scene.transfer(&decimal),
            10 => scene.outside_payment(
                &any(&[OPERATING, RESERVE].join(" ")),
                &any("credit debit"),
                &decimal,
            ),
            11 => return scene.purchase(&self.card, &decimal),
            _ => {
                let status = any("settled settled reversed refunded");
                let part = (status == "settled" && cents % 2 == 0).then_some("7.77");
                let update = with(json!({"status": status}), "amount", part);
                return scene.update_transaction(&any(&recent(&self.transactions)), update);
            }
        };
        request.send()
    }

    fn remember(&mut self, reply: &Reply) {
        let id = reply["id"]
            .as_str()
            .or(reply["transaction_id"].as_str())
            .unwrap_or_default();
        match id.split('_').next() {
            Some("payment") => self.payments.push(id.to_owned()),
            Some("balance") => self.bank_transfers.push(id.to_owned()),
            Some("transaction") => self.transactions.push(id.to_owned()),
            _ => {}
        }
    }

    fn all(&self, path: &str) -> Vec<Value> {
        self.scene.walk(path, 100, || ())
    }

    /// Each account's balance, summed here from the entries.
    fn posted(&self) -> BTreeMap<String, i64> {
        let mut sums = BTreeMap::new();
        for entry in self.all("/_sandbox/ledger/entries") {
            for (side, sign) in [("debitAccount", -1), ("creditAccount", 1)] {
                let account = entry[side].as_str().unwrap().to_owned();
                *sums.entry(account).or_default() += sign * cents(&entry["amount"]);
            }
        }
        sums
    }

    fn check(&self) {
        assert_eq!(self.scene.read("/_sandbox/ledger")["balanced"], true);
        let posted = self.posted();
        let posted = |account: String| posted.get(&account).copied().unwrap_or(0);

        let balance = self.scene.balance();
        assert_eq!(
            balance,
            ["available", "incoming", "outgoing"].map(|it| posted(format!("cleo:{it}")))
        );
        assert_eq!(
            balance,
            cleo_balance_of(&self.all("/v1/balance/transactions"))
        );

        let transactions = self.all("/transactions");
        for (account, opening) in [(OPERATING, 1_000_000), (RESERVE, 0)] {
            let [available, held] =
                ["available", "held"].map(|it| posted(format!("penny:{account}:{it}")));
            let funds = self.scene.funds(account).map(|it| cents(&it.into()));
            assert_eq!(funds, [available + held, available]);
            let sum = |status: &str, direction: &str| -> i64 {
                let is_wanted = |it: &&Value| {
                    [&it["account_id"], &it["status"], &it["direction"]]
                        == [account, status, direction]
                };
                transactions
                    .iter()
                    .filter(is_wanted)
                    .map(|it| cents(&it["amount"]))
                    .sum()
            };
            assert_eq!(
                funds[0],
                opening + sum("settled", "credit") - sum("settled", "debit")
            );
            assert_eq!(held, sum("pending", "debit"));
        }
    }
}

/// Cleo's whole cents, or Penny's two-digit decimal.
fn cents(amount: &Value) -> i64 {
    amount
        .as_i64()
        .unwrap_or_else(|| amount.as_str().unwrap().replace('.', "").parse().unwrap())
}

/// The balance that a statement implies.
fn cleo_balance_of(lines: &[Value]) -> [i64; 3] {
    let [mut available, mut incoming, mut outgoing] = [0; 3];
    for line in lines {
        match (line["status"].as_str().unwrap(), cents(&line["amount"])) {
            ("completed", amount) => available += amount,
            ("pending", amount @ 1..) => incoming += amount,
            ("pending", amount) => (available, outgoing) = (available + amount, outgoing - amount),
            _ => {}
        }
    }
    [available, incoming, outgoing]
}

#[test]
fn every_balance_equals_its_entries_whatever_happens() {
    for seed in 1..=2 {
        println!("seed {seed}");
        let mut run = Run::new(seed);
        let mut succeeded = 0;
        for step in 1..=STEPS {
            let reply = run.step();
            assert!(reply.status < 500, "step {step}: {reply:?}");
            succeeded += usize::from(reply.status < 300);
            run.remember(&reply);
            if step % CHECK_EVERY == 0 {
                run.check();
            }
        }
        assert!((STEPS / 3..STEPS).contains(&succeeded), "{succeeded}");
        run.scene.settle();
        run.check();
        assert_eq!(run.scene.balance()[1..], [0, 0]);
    }
}
