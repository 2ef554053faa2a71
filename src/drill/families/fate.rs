//! The payment later fails or is returned, and its webhooks come once, twice or out of order. It
//! catches a handler that pays again for each copy and, with `--check`, books that stop at the 201.

use std::time::Duration;

use serde_json::json;

use super::{Cases, Context, Family, webhooks};
use crate::drill::baseline::Baseline;
use crate::drill::case::{Case, Exercise, Script, script};
use crate::drill::live_run::LiveRun;
use crate::drill::movement::State;
use crate::drill::run::Run;
use crate::drill::verdict::CaseResult;
use crate::engine::faults::{Action, Phase};
use crate::engine::webhooks::delivery::Status;

pub const FAMILY: Family = Family {
    name: "fate",
    needs_controls: true,
    cases: Cases::OfMovement(cases),
    follows: &["fate"],
    follow_ups,
    why_no_case: "only a Cleo payment can fail later",
    ..Family::DEFAULTS
};

#[derive(Clone, Copy)]
struct Outcome {
    case: &'static str,
    meaning: &'static str,
    /// The last segment of the control that brings it about.
    control: &'static str,
    /// The event before the outcome's own.
    earlier_event: &'static str,
}

const OUTCOMES: [Outcome; 2] = [
    Outcome {
        case: "fate:fails",
        meaning: "fails later",
        control: "fail",
        earlier_event: "payment.processing",
    },
    Outcome {
        case: "fate:returns",
        meaning: "is returned later",
        control: "return",
        earlier_event: "payment.completed",
    },
];

/// Longer than any gap between a payment's events.
const EVENT_DELAY: Duration = Duration::from_hours(10 * 24);

fn cases(context: &Context<'_>) -> Vec<Case> {
    let mut movements = context.baseline.run.movements.iter();
    let is_payment = movements.any(|it| {
        it.call == context.write.sequence && it.stands() && it.id.starts_with("payment_")
    });
    let case = |outcome: Outcome| Case {
        afterwards: Some(script(let_time_pass)),
        passes_days: true,
        exercise,
        ..Case::new(&FAMILY, outcome.case, outcome.meaning)
            .with_fault(context.fault(Phase::AfterCommit, Action::Hold))
            .with_script(choose_outcome(outcome, false))
    };
    OUTCOMES
        .into_iter()
        .filter(|_| is_payment)
        .map(case)
        .collect()
}

/// These are held to the run with the same outcome and well-behaved webhooks.
fn follow_ups(parent: &CaseResult, baseline: &Baseline) -> Vec<Case> {
    let deliveries = &parent.run.deliveries;
    let outcome = OUTCOMES.into_iter().find(|it| it.case == parent.case.name);
    let Some(outcome) = outcome.filter(|_| !deliveries.is_empty()) else {
        return Vec::new();
    };
    let case = |name, meaning| Case {
        expected: Some(baseline.expected.replaced_by(&parent.run.movements)),
        exercise: webhooks::exercise,
        ..parent.case.follow_up(&FAMILY, name, meaning)
    };
    let mut cases = vec![Case {
        set_up: Some(webhooks::on_every_event(Action::Duplicate)),
        ..case("twice", "each webhook twice")
    }];
    if deliveries
        .iter()
        .any(|it| it.event_type == outcome.earlier_event)
    {
        cases.push(Case {
            scripts: vec![choose_outcome(outcome, true)],
            ..case("out_of_order", "an earlier webhook comes last")
        });
    }
    cases
}

/// The outcome is settled before the client has its 201, whoever moves the clock afterwards.
fn choose_outcome(outcome: Outcome, is_out_of_order: bool) -> Script {
    script(async move |live: &LiveRun<'_>| {
        let (hold, _pause) = live.next_hold().await?;
        let controls = live.controls()?;
        let payment = controls.created_by(&hold.call_id).await?;
        controls.choose_outcome(&payment, outcome.control).await?;
        if is_out_of_order {
            let rule = json!({"event": outcome.earlier_event, "match": {"id": payment}, "action": "delay", "seconds": EVENT_DELAY.as_secs()});
            controls.add_webhook_rule(&rule).await?;
        }
        live.note(format!("that payment {}", outcome.meaning))
            .await?;
        live.session.release(&hold).await
    })
}

async fn let_time_pass(live: &LiveRun<'_>) -> anyhow::Result<()> {
    let controls = live.controls()?;
    controls.settle().await?;
    controls.advance(EVENT_DELAY).await
}

fn exercise(run: &Run) -> Exercise {
    let outcome_events = [
        "payment.failed",
        "payment.returned",
        "payable.payment_failed",
    ];
    let mut told = run
        .deliveries
        .iter()
        .filter(|it| outcome_events.contains(&&*it.event_type))
        .peekable();
    if !run.movements.iter().any(|it| it.state == State::Bounced) {
        Exercise::Inapplicable("the command settles or cancels the payment itself")
    } else if told.peek().is_some() && !told.any(|it| it.status == Status::Succeeded) {
        webhooks::NOT_RECEIVED
    } else {
        Exercise::Done
    }
}
