//! A replay file: the part of `--json` from which the failing cases can be run again.
//!
//! It holds no command, so that a file from elsewhere can run nothing.

use std::io::Read;
use std::path::Path;

use anyhow::{Context, bail, ensure};
use serde::{Deserialize, Serialize};

use super::case::{Aim, Case};
use super::families;
use super::options::{LONGEST_WAIT, Options};
use super::schedule::{Act, Schedule, Step, Trigger};
use crate::engine::faults::Action;
use crate::history::Timing;
use crate::primitives::number::Seconds;
use crate::primitives::text::{excerpt, without_control_characters};

const FORMAT: u32 = 1;

const MAX_BYTES: u64 = 256 << 20;

/// Of a schedule's steps, of a step's acts, of a fault's `times`, and of a crowd.
const MAX_COUNT: usize = 1_000;

const MAX_COPIES: usize = 4;

#[derive(Deserialize)]
pub struct Replay {
    #[serde(rename = "replay")]
    settings: Settings,
    causes: Vec<SavedCase>,
}

/// What shaped the runs, beside their schedules.
#[derive(Serialize, Deserialize)]
pub struct Settings {
    format: u32,
    deep: bool,
    strict: bool,
    /// The flags that were given, whose values a replay must give again.
    needs: Vec<String>,
}

#[derive(Serialize, Deserialize)]
pub struct SavedCase {
    pub case: String,
    pub family: String,
    pub meaning: String,
    pub intermittent: bool,
    pub schedule: Schedule,
}

impl Settings {
    pub fn of(options: &Options) -> Self {
        let flags = [
            ("--provider", options.provider.is_some()),
            ("--fixture", options.fixture.is_some()),
            ("--tls", options.tls),
            ("--service", !options.service.is_empty()),
            ("--webhook", options.webhook.is_some()),
            ("--books", options.books.is_some()),
            ("--before", options.before.is_some()),
            ("--then", options.then.is_some()),
            ("--check", options.check.is_some()),
            ("--quiet-for", options.quiet_for.is_some()),
        ];
        Self {
            format: FORMAT,
            deep: options.is_deep(),
            strict: options.strict,
            needs: flags
                .iter()
                .filter(|it| it.1)
                .map(|it| it.0.to_owned())
                .collect(),
        }
    }
}

impl Replay {
    /// Reads the file of `--replay`, if there is one, and gives `options` its settings.
    pub fn load(options: &mut Options) -> anyhow::Result<Option<Self>> {
        let Some(path) = &options.replay else {
            return Ok(None);
        };
        let replay = Self::read(path, &Settings::of(options));
        let replay = replay.with_context(|| format!("cannot replay {}", path.display()))?;
        (options.deep, options.quick) = (replay.settings.deep, !replay.settings.deep);
        options.strict |= replay.settings.strict;
        Ok(Some(replay))
    }

    fn read(path: &Path, given: &Settings) -> anyhow::Result<Self> {
        let mut text = String::new();
        let mut file = std::fs::File::open(path)?.take(MAX_BYTES);
        file.read_to_string(&mut text)
            .context("it must be a file that is saved as UTF-8")?;
        ensure!(
            file.limit() > 0,
            "it is over the limit of {} MiB",
            MAX_BYTES >> 20
        );
        let replay: Self = serde_json::from_str(text.trim_start_matches('\u{feff}'))
            .context("it is not what `playmoney drill --json` prints")?;

        let Settings { format, needs, .. } = &replay.settings;
        ensure!(
            *format == FORMAT,
            "it has format {format}, and this playmoney reads {FORMAT}"
        );
        ensure!(!replay.causes.is_empty(), "its drill had no failing case");
        if let Some(flag) = needs.iter().find(|it| !given.needs.contains(it)) {
            bail!("its drill ran with {}, so give that again", printable(flag));
        }
        for saved in &replay.causes {
            check(&saved.schedule).with_context(|| {
                format!("the schedule of '{}' is wrong", printable(&saved.case))
            })?;
        }
        Ok(replay)
    }

    pub(super) fn cases(self) -> Vec<Case> {
        let case = |saved: SavedCase| {
            let caveat = if saved.intermittent {
                "; it can pass by chance"
            } else {
                ""
            };
            Case {
                lineage: Vec::from_iter(families::named(&saved.family).map(|it| it.name)),
                aim: Aim::Replayed,
                ..Case::new(
                    printable(&saved.case),
                    printable(&saved.meaning) + caveat,
                    saved.schedule,
                )
            }
        };
        self.causes.into_iter().map(case).collect()
    }
}

fn printable(text: &str) -> String {
    excerpt(&without_control_characters(text), 300)
}

fn check(schedule: &Schedule) -> anyhow::Result<()> {
    let is_in_range = |count| (1..=MAX_COUNT).contains(&count);
    ensure!(
        is_in_range(schedule.0.len()),
        "it must have 1 to {MAX_COUNT} steps"
    );
    for step in &schedule.0 {
        if let Some(fault) = step.fault() {
            fault
                .effect()
                .map_err(|error| anyhow::Error::msg(error.message))?;
            ensure!(
                is_in_range(fault.times),
                "`times` must be from 1 to {MAX_COUNT}"
            );
        } else {
            ensure!(!step.then.is_empty(), "a step does nothing");
        }
        ensure!(
            step.then.len() <= MAX_COUNT,
            "a step may have {MAX_COUNT} acts"
        );
        step.then.iter().try_for_each(|act| check_act(act, step))?;
    }
    let starts = schedule
        .acts()
        .filter(|it| matches!(it, Act::StartInstance | Act::StartCopy));
    ensure!(
        starts.count() <= MAX_COPIES,
        "it may start {MAX_COPIES} copies at most"
    );
    Ok(())
}

fn check_act(act: &Act, step: &Step) -> anyhow::Result<()> {
    let is_holding = step.fault().is_some_and(|it| it.action == Action::Hold);
    let problem = match *act {
        Act::Kill | Act::StartCopy | Act::Release | Act::Discard | Act::Doom(_) if !is_holding => {
            "needs a step that holds a call".to_owned()
        }
        Act::Wait(Seconds(time)) | Act::AwaitFailure(Seconds(time)) if time > LONGEST_WAIT => {
            format!("may wait for {} seconds at most", LONGEST_WAIT.as_secs())
        }
        Act::LoseAnswer(status)
            if !matches!(step.when, Trigger::Answer(_))
                || status.is_some_and(|it| !(400..600).contains(&it)) =>
        {
            "needs a step at an answer, and a status from 400 to 599".to_owned()
        }
        Act::TimeWebhooks(Timing::WithReturn) => "names no event: use race_the_return".to_owned(),
        Act::Crowd(size) if size > MAX_COUNT => format!("may have {MAX_COUNT} others at most"),
        Act::FaultWebhooks(action) if !Action::ON_WEBHOOKS.contains(&action) => {
            "is no fault of a webhook".to_owned()
        }
        _ => return Ok(()),
    };
    bail!("{} {problem}", serde_json::to_string(act)?)
}
