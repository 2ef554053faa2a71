//! What is kept of a case's run. Its history is not, so that memory stays level over a long drill.

use std::collections::BTreeSet;
use std::time::Duration;

use super::case::Case;
use super::judge::{Baseline, Difference, Exercise, Judgement, Status, Verdict, faulted_events};
use super::options::Options;
use super::run::Run;
use super::schedule::Schedule;
use super::timeline::{self, Line};
use crate::engine::requests::request_id::RequestId;
use crate::history::{Event, Exit, History, Money, Movement, listed};
use crate::primitives::text::counted;

pub struct CaseResult {
    pub case: Case,
    /// Its lists are empty, unless `--json` needs them.
    pub judgement: Judgement,
    /// What became of the money, in a few sentences.
    pub summary: String,
    /// The exit that counts, and a sentence that says at which start it came.
    pub exit: Option<Exit>,
    pub ending: String,
    pub was_cut_off: bool,
    pub timeline: Vec<Line>,
    pub request_ids: Vec<RequestId>,
    /// The types of the events that reached the client under a fault.
    pub faulted_events: BTreeSet<String>,
    pub output: String,
    pub took: Duration,
    /// The fewest of its steps that still fail, once it is known to fail every time.
    pub shortest: Option<Schedule>,
    pub is_intermittent: bool,
}

impl CaseResult {
    pub fn new(
        case: Case,
        run: Run,
        judgement: Judgement,
        baseline: &Baseline,
        options: &Options,
    ) -> Self {
        let history = &run.history;
        let mut result = Self {
            summary: summary(history, &judgement, case.schedule.standard().is_some()),
            exit: history.decisive_exit().map(|(.., exit)| exit),
            ending: ending(history),
            was_cut_off: history.was_cut_off(),
            timeline: timeline::of(history, &judgement),
            request_ids: history.calls().map(|it| it.id.clone()).collect(),
            faulted_events: faulted_events(history, &baseline.history),
            output: run.output,
            took: run.took,
            shortest: None,
            is_intermittent: false,
            case,
            judgement,
        };
        if !options.json {
            (result.request_ids, result.judgement.difference) = (Vec::new(), Difference::default());
            for finding in &mut result.judgement.findings {
                finding.request_ids = Vec::new();
            }
            if options.html.is_none() && result.judgement.status(options.strict) == Status::Passed {
                (result.output, result.timeline) = (String::new(), Vec::new());
            }
        }
        result
    }
}

/// Such as `The command exited 1 at start 2 of 3.`
fn ending(history: &History) -> String {
    let Some((start, role, exit)) = history.decisive_exit() else {
        return String::new();
    };
    if let Some(crash) = history.crash() {
        return format!("The service {crash}.");
    }
    let command = if history.has_a_service() {
        "The buyer"
    } else {
        "The command"
    };
    let what = role.to_string().replace("the command", command);
    match history.exits().last() {
        Some((starts @ 2.., ..)) => format!("{what} {exit} at start {start} of {starts}."),
        _ => format!("{what} {exit}."),
    }
}

fn summary(history: &History, judgement: &Judgement, has_own_standard: bool) -> String {
    let Difference {
        surplus,
        substitutes,
        missing,
        ..
    } = &judgement.difference;
    let standard = if has_own_standard {
        "with well-behaved webhooks"
    } else {
        "with no fault"
    };
    let (made, expected) = (
        counted(judgement.standing, "money movement"),
        judgement.expected,
    );
    let mut sentences = vec![
        match (judgement.is_by_books, judgement.books_diff.is_empty()) {
            (false, _) => format!("{made}, where a run {standard} makes {expected}."),
            (true, true) => format!("The books equal those of a run {standard}."),
            (true, false) => format!("The books differ from those of a run {standard}."),
        },
    ];

    let money_of = |movements: &[Movement]| movements.iter().map(|it| it.money.clone()).collect();
    let is_named =
        |it: &Money| surplus.iter().any(|extra| extra.money == *it) || missing.contains(it);
    let faulted = history.first_faulted().and_then(|it| it.money.clone());
    let lists = [
        ("One too many", money_of(surplus)),
        ("Missing", missing.clone()),
        ("Made instead", money_of(substitutes)),
        (
            "The fault was on",
            Vec::from_iter(faulted.filter(|it| !is_named(it) && !surplus.is_empty())),
        ),
    ];
    for (label, money) in lists.iter().filter(|(_, it)| !it.is_empty()) {
        sentences.push(format!("{label}: {}.", listed(money)));
    }
    sentences.extend(match (judgement.verdict, judgement.exercise) {
        (Verdict::NotExercised, Exercise::Missed { cause, .. }) => {
            Some(format!("{cause}, so this case proved nothing."))
        }
        (Verdict::NotExercised, Exercise::Inapplicable(reason)) => {
            Some(format!("This case proved nothing: {reason}."))
        }
        (Verdict::BooksDiffer, _) if !judgement.is_by_books => Some(
            "The money is the same, but the books differ. Below, - is what they should say, and + \
             is what they say."
                .to_owned(),
        ),
        (Verdict::GaveUp, _) if judgement.is_parked => {
            Some("The books leave it open, as if for a person.".to_owned())
        }
        (Verdict::Lost, _) if history.has_a_service() && substitutes.is_empty() => {
            Some("And yet the service's books or answers are those of a paid order.".to_owned())
        }
        (Verdict::Lost, _) if history.reported_success() => {
            Some("And yet the command reported success.".to_owned())
        }
        _ if history.was_cut_off() => Some("The run was cut off at --timeout.".to_owned()),
        _ if history.has(|it| matches!(it, Event::Survived)) => {
            Some("A process outlived the kill.".to_owned())
        }
        _ => None,
    });
    sentences.extend(
        history
            .unseen()
            .or(history.unproved().filter(|_| !judgement.is_by_books))
            .map(|doubt| format!("There may be more: {doubt}")),
    );
    sentences.extend(
        history
            .failed_check()
            .map(|exit| format!("--check {exit}.")),
    );
    sentences.join(" ")
}
