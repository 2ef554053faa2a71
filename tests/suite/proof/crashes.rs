//! `kill -9` at random moments, while several clients write.

use std::collections::BTreeMap;
use std::sync::mpsc::{Sender, channel};
use std::time::Duration;

use rand::prelude::*;
use serde_json::{Value, json};

use super::scale;
use crate::harness::{Business, Database, OPERATING, RESERVE, Reply, Request};

const CLIENTS: usize = 8;
const OPENING_CENTS: usize = 1_000_000;

/// One cent moved under a key, which is also its memo.
struct Write {
    key: String,
    request: Request,
    /// Nothing, if the server died first.
    answer: Option<Reply>,
}

#[test]
fn after_a_kill_every_acknowledged_write_is_there_and_every_key_acts_once() {
    let mut random = StdRng::seed_from_u64(scale::first_seed());
    let mut server = scale::server(&Database::new());
    let kills = scale::number("PLAYMONEY_TEST_KILLS", 5);
    let mut tally = BTreeMap::<_, usize>::new();
    for _ in 0..kills {
        // Two businesses, so that writes queue for one lock and also commit side by side.
        let businesses = [server.business(), server.business()];
        let (answers, pause) = (random.random_range(1..60), random.random_range(0..3000));
        let writes = load(&businesses, answers, || {
            // Not a wait for anything: it moves the kill off the moment of an answer.
            std::thread::sleep(Duration::from_micros(pause));
            server.kill();
        });
        server.restart();
        for (business, writes) in businesses.iter().zip(writes) {
            let survivors = keys_that_acted(business);
            for write in &writes {
                let request = Request {
                    address: server.address(),
                    ..write.request.clone()
                };
                *tally
                    .entry(retry(write, &request, survivors.contains(&write.key)))
                    .or_default() += 1;
            }
            assert_each_acted_once(business, &writes);
        }
    }
    println!("{kills} kills: {tally:?}");
}

/// Writes until the server is gone, which `kill` sees to after so many answers.
fn load(businesses: &[Business; 2], answers: usize, kill: impl FnOnce()) -> [Vec<Write>; 2] {
    let contacts = businesses.each_ref().map(|business| {
        business.freeze_at("2031-03-03T15:00:00Z");
        business.contact()
    });
    let (answered, progress) = channel();
    std::thread::scope(|scope| {
        let start = |client: usize| {
            let (business, contact, answered) = (
                &businesses[client % 2],
                &contacts[client % 2],
                answered.clone(),
            );
            scope.spawn(move || write_until_lost(business, contact, client, &answered))
        };
        let clients: Vec<_> = (0..CLIENTS).map(start).collect();
        drop(answered);
        progress.iter().take(answers).for_each(drop);
        kill();
        let mut writes = [Vec::new(), Vec::new()];
        for (client, thread) in clients.into_iter().enumerate() {
            writes[client % 2].extend(thread.join().unwrap());
        }
        writes
    })
}

fn write_until_lost(
    business: &Business,
    contact: &str,
    client: usize,
    answered: &Sender<()>,
) -> Vec<Write> {
    let mut writes = Vec::new();
    loop {
        let key = format!("{client}-{}", writes.len());
        let request = match (client + writes.len()) % 3 {
            0 => business
                .post("/v1/payments")
                .json(json!({"contactId": contact, "amount": 1, "memo": key})),
            1 => business
                .post("/v1/balance/withdrawals")
                .json(json!({"amount": 1, "memo": key})),
            _ => business.post("/accounts/capital/transfer").json(json!({
                "from_account_id": OPERATING, "to_account_id": RESERVE,
                "amount": "0.01", "currency": "USD", "client_reference": key,
            })),
        }
        .key(&key);
        let answer = request.try_send().ok().map(|reply| reply.expect(201));
        let is_lost = answer.is_none();
        writes.push(Write {
            key,
            request,
            answer,
        });
        if is_lost {
            return writes;
        }
        answered.send(()).unwrap();
    }
}

/// Sends it again, and says what the kill had done to it.
fn retry(write: &Write, request: &Request, has_survived: bool) -> &'static str {
    // Postgres keeps a dead server's locks until it notices that the connections are gone.
    let mut replies = std::iter::repeat_with(|| request.send()).take(1000);
    let reply = replies.find(|it| it.header("retry-after").is_none());
    let reply = reply.expect("the key stayed taken").expect(201);
    assert!(
        reply.is_replay() || !has_survived,
        "{} ran again",
        write.key
    );
    match &write.answer {
        Some(first) => {
            assert!(has_survived, "{} was acknowledged, and is gone", write.key);
            assert_eq!(reply.text, first.text);
            "acknowledged"
        }
        None if reply.is_replay() => "unanswered but committed",
        None => "unanswered and not committed",
    }
}

fn assert_each_acted_once(business: &Business, writes: &[Write]) {
    let mut keys: Vec<_> = writes.iter().map(|it| it.key.clone()).collect();
    keys.sort();
    assert_eq!(keys_that_acted(business), keys);

    let transfers = writes
        .iter()
        .filter(|it| it.request.path.ends_with("transfer"))
        .count();
    let reserve = business.read(&format!("/accounts/{RESERVE}"));
    assert_eq!(
        reserve["balance"],
        format!("{}.{:02}", transfers / 100, transfers % 100)
    );
    assert_eq!(
        business.read("/v1/balance")["available"],
        OPENING_CENTS - (writes.len() - transfers)
    );
    // The contact's, one for each write, and a second for each transfer.
    assert_eq!(
        all(business, "/v1/events?").len(),
        1 + writes.len() + transfers
    );
    assert_eq!(business.read("/_sandbox/ledger")["balanced"], true);
}

/// Sorted, with a key as often as it acted.
fn keys_that_acted(business: &Business) -> Vec<String> {
    let lists = [
        ("/v1/payments?".to_owned(), "memo"),
        (
            "/v1/balance/transactions?type=withdrawal&".to_owned(),
            "memo",
        ),
        (
            format!("/transactions?account_id={RESERVE}&"),
            "client_reference",
        ),
    ];
    let mut keys = Vec::new();
    for (list, member) in lists {
        keys.extend(
            all(business, &list)
                .iter()
                .filter_map(|it| it[member].as_str())
                .map(str::to_owned),
        );
    }
    keys.sort();
    keys
}

/// Every page of a list in either dialect.
fn all(business: &Business, list: &str) -> Vec<Value> {
    let (mut items, mut from) = (Vec::new(), String::new());
    loop {
        let page = business.read(&format!("{list}limit=100{from}"));
        items.extend(page.data());
        from = match (page["nextCursor"].as_str(), page["next_start_key"].as_str()) {
            (Some(cursor), _) => format!("&cursor={cursor}"),
            (_, Some(key)) => format!("&start_key={key}"),
            (None, None) => return items,
        };
    }
}
