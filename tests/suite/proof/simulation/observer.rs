//! Compares what the server showed with what the model expects.

use std::collections::{HashMap, HashSet};

use anyhow::{Context, Result, ensure};
use serde_json::Value;

use super::model::{Answer, Event};
use super::names::Names;
use crate::harness::Reply;

/// What has been seen since the last reset.
#[derive(Default)]
pub struct Observer {
    pub names: Names,
    pub newest_event: Option<String>,
    /// The bytes and the `Location` that each run was first seen to answer with.
    answers: HashMap<usize, (String, Option<String>)>,
    keys_that_acted: HashSet<String>,
}

impl Observer {
    pub fn fits(&mut self, expected: &Answer, reply: &Reply) -> bool {
        reply.status == expected.status
            && reply.is_replay() == expected.is_replay
            && reply.header("retry-after").is_some() == expected.has_retry_after
            && reply.header("location").is_some() == (expected.status == 201)
            && self.names.matches(&expected.body, &reply.json)
    }

    pub fn compare(&mut self, expected: &Answer, reply: &Reply) -> Result<()> {
        ensure!(
            self.fits(expected, reply),
            "the model expects {}\nthe server answered {reply:?}\n{:?}",
            expected,
            reply.headers,
        );
        if let Some(run) = expected.run {
            let seen = (
                reply.text.clone(),
                reply.header("location").map(str::to_owned),
            );
            let first = self.answers.entry(run).or_insert_with(|| seen.clone());
            ensure!(
                *first == seen,
                "the first answer was {first:?}\nbut its replay is {seen:?}"
            );
        }
        Ok(())
    }

    /// Both lists are oldest first.
    pub fn compare_events(&mut self, expected: Vec<Event>, events: &[Value]) -> Result<()> {
        let mut creations = expected.iter().filter(|it| it.change == "created");
        for event in events {
            let (id, kind, change) = subject(event)?;
            if change == "created" {
                self.note_effect(event)?;
                // This is how the id in a lost answer is learned.
                let named = creations.next().filter(|it| it.resource.starts_with(kind));
                ensure!(
                    named.is_some_and(|it| self.names.bind(&it.resource, id)),
                    "the model does not expect {event}"
                );
            }
            self.newest_event = event["id"].as_str().map(str::to_owned);
        }
        self.compare_histories(expected, events)
    }

    /// Both lists are oldest first. Only the order of each resource's own events is promised.
    pub fn compare_histories(&self, mut expected: Vec<Event>, events: &[Value]) -> Result<()> {
        let mut actual = Vec::new();
        for event in events {
            let (id, _, change) = subject(event)?;
            actual.push(Event {
                resource: self.names.name(id).map_or(id, String::as_str).to_owned(),
                change: change.to_owned(),
                at: event["timestamp"].as_str().unwrap().parse()?,
            });
        }
        for list in [&mut expected, &mut actual] {
            list.sort_by(|a, b| a.resource.cmp(&b.resource));
        }
        ensure!(
            expected == actual,
            "the model expects the events {expected:?}\nthe server has {actual:?}"
        );
        Ok(())
    }

    /// Needs no model: a Cleo key never moves money twice. It may make a second payable or invoice,
    /// and a Penny key may act again on another route or at a later time. There only the model can tell.
    fn note_effect(&mut self, event: &Value) -> Result<()> {
        if let "payable" | "invoice" = subject(event)?.1 {
            return Ok(());
        }
        let data = &event["data"];
        let key = match (
            data["memo"].as_str().or(data["invoiceNumber"].as_str()),
            data["client_reference"].as_str(),
        ) {
            (Some(key), _) => key.to_owned(),
            (_, Some(key)) => format!(
                "{key} {} {} {}",
                data["type"], data["direction"], event["timestamp"]
            ),
            (None, None) => return Ok(()),
        };
        ensure!(
            self.keys_that_acted.insert(key),
            "a key acted twice: {event}"
        );
        Ok(())
    }
}

/// The id of an event's resource, its kind, and what happened to it.
fn subject(event: &Value) -> Result<(&str, &str, &str)> {
    let mut ids = ["id", "transaction_id", "card_id"].into_iter();
    let id = ids.find_map(|it| event["data"][it].as_str());
    let (kind, change) = event["type"].as_str().unwrap().split_once('.').unwrap();
    Ok((id.context("an event has no resource")?, kind, change))
}
