use std::time::Duration;

use super::baseline::{Baseline, Disagreement};
use super::judgement::Judgement;
use super::verdict::Verdict;
use crate::audit::FindingCode;
use crate::engine::requests::journal::Outcome;
use crate::history::written::{FAILS, IS_KILLED, STARTS, SUCCEEDS, history, looks, pays};
use crate::history::{Event, Exit, Role};

const EIGHT_DAYS: Event = Event::DaysPassed(Some(Duration::from_hours(8 * 24)));

/// Beside clean runs that pay each of `bills`.
fn judge_beside(bills: &[&str], events: impl IntoIterator<Item = Event>) -> Judgement {
    let clean = || {
        history(
            bills
                .iter()
                .enumerate()
                .map(|(key, it)| pays(it, &key.to_string()).done()),
        )
    };
    let baseline = Baseline::of(&clean(), clean()).ok().unwrap();
    Judgement::of(
        &history([STARTS].into_iter().chain(events)),
        &baseline,
        None,
        &[],
    )
}

fn judge(events: impl IntoIterator<Item = Event>) -> Judgement {
    judge_beside(&["$5"], events)
}

fn lost_answer(key: &str) -> Event {
    pays("$5", key).losing("after_commit:drop").done()
}

fn lost_request(key: &str) -> Event {
    pays("$5", key).losing("before_reserve:drop").done()
}

fn unconfirmed(key: &str) -> Event {
    let call = pays("$5", key).losing("after_commit:error");
    call.telling(500, "payment_unconfirmed").done()
}

fn held(key: &str) -> Event {
    pays("$5", key).losing("after_commit:hold").done()
}

fn replay(key: &str) -> Event {
    pays("$5", key).ending(Outcome::Replayed).done()
}

fn payment(key: &str) -> Event {
    pays("$5", key).done()
}

#[test]
fn the_verdict_goes_by_the_money_and_then_by_what_the_command_reported() {
    use Verdict::{CheckFailed, GaveUp, Inconclusive, Lost, NotExercised, PaidTwice, Safe};
    let failed_check = Event::Ended(Role::Check, Exit::Code(1));
    for (events, verdict) in [
        (vec![lost_answer("a"), replay("a"), SUCCEEDS], Safe),
        (vec![lost_answer("a"), FAILS], Safe),
        (vec![lost_answer("a"), payment("b"), FAILS], PaidTwice),
        (vec![lost_request("a"), SUCCEEDS], Lost),
        (vec![lost_request("a"), pays("$1", "b").done(), FAILS], Lost),
        (vec![lost_request("a"), FAILS], GaveUp),
        (vec![lost_request("a"), FAILS, STARTS, SUCCEEDS], GaveUp),
        (
            vec![held("a"), IS_KILLED, STARTS, replay("a"), SUCCEEDS],
            Safe,
        ),
        (vec![payment("a"), SUCCEEDS, failed_check], CheckFailed),
        (
            vec![payment("a"), SUCCEEDS, Event::Unreached { is_first: true }],
            NotExercised,
        ),
        (vec![payment("a"), Event::CutOff], Inconclusive),
        (
            vec![held("a"), IS_KILLED, Event::Survived, STARTS, SUCCEEDS],
            Inconclusive,
        ),
        (
            vec![lost_answer("a"), payment("b"), Event::CutOff],
            PaidTwice,
        ),
    ] {
        assert_eq!(judge(events.clone()).verdict, verdict, "{events:#?}");
    }
}

#[test]
fn the_cause_of_a_double_payment_is_what_lies_between_its_two_calls() {
    let failed_look_up = || looks().losing("before_reserve:drop").done();
    let refused = pays("$5", "a")
        .losing("before_reserve:error:401")
        .telling(401, "unauthorized");
    for (events, cause) in [
        (vec![lost_answer("a")], "on a retry"),
        (vec![lost_answer("")], "no key"),
        (vec![lost_answer("a"), lost_request("a")], "inner retries"),
        (vec![lost_answer("a"), refused.done()], "was refused"),
        (vec![held("a")], "slow answer"),
        (vec![held("a"), Event::Started(Role::Copy)], "two copies"),
        (vec![held("a"), IS_KILLED, STARTS], "after a restart"),
        (
            vec![held("a"), IS_KILLED, STARTS, looks().done()],
            "after a restart",
        ),
        (
            vec![held("a"), IS_KILLED, STARTS, replay("a")],
            "beside the one that was resumed",
        ),
        (vec![unconfirmed("a")], "after payment_unconfirmed"),
        (vec![unconfirmed("a"), looks().done()], "empty look-up"),
        (
            vec![unconfirmed("a"), failed_look_up()],
            "look-up that failed",
        ),
        (
            vec![unconfirmed("a"), looks().done(), Event::Crowd(105)],
            "one page",
        ),
        (
            vec![
                unconfirmed("a"),
                IS_KILLED,
                EIGHT_DAYS,
                STARTS,
                looks().done(),
            ],
            "older payment",
        ),
    ] {
        let judgement = judge(events.into_iter().chain([payment("b"), SUCCEEDS]));
        let title = judgement.cause.unwrap().title;
        assert!(title.contains(cause), "{title}, and not {cause}");
    }
}

#[test]
fn a_stored_key_that_is_replayed_after_the_second_payment_is_not_called_lost() {
    let judgement = judge([
        held("a"),
        IS_KILLED,
        STARTS,
        payment("b"),
        replay("a"),
        SUCCEEDS,
    ]);
    assert!(!judgement.cause.unwrap().fix.contains("Store the key"));
}

#[test]
fn of_several_equal_movements_the_two_under_one_key_explain_the_surplus() {
    let events = [
        payment("a"),
        held("b"),
        IS_KILLED,
        EIGHT_DAYS,
        STARTS,
        payment("b"),
        SUCCEEDS,
    ];
    let cause = judge_beside(&["$5", "$5"], events).cause.unwrap();
    assert!(
        cause.fix.contains("store the key with the first answer"),
        "{cause:?}"
    );
}

#[test]
fn no_inferred_finding_contradicts_the_money() {
    let codes = |judgement: Judgement| {
        judgement
            .findings
            .iter()
            .map(|it| it.code)
            .collect::<Vec<_>>()
    };
    // To a contact that was created again, so that the audit takes it for another payment.
    let mut elsewhere = pays("$5", "c");
    elsewhere.action += 1;
    let twice = [
        lost_answer("a"),
        lost_request("b"),
        FAILS,
        STARTS,
        elsewhere.done(),
        SUCCEEDS,
    ];
    assert_eq!(codes(judge(twice)), []);
    let by_luck = [lost_request("a"), payment("b"), SUCCEEDS];
    assert_eq!(codes(judge(by_luck)), [FindingCode::NewKeyOnRetry]);
    let both_meant = [lost_answer("a"), payment("b"), SUCCEEDS];
    assert_eq!(codes(judge_beside(&["$5", "$5"], both_meant)), []);
}

#[test]
fn clean_runs_that_differ_in_their_counts_are_no_baseline() {
    let (once, twice) = (
        history([payment("a")]),
        history([payment("a"), payment("b")]),
    );
    let Err(Disagreement::Money(disagreement)) = Baseline::of(&once, twice) else {
        panic!()
    };
    assert!(disagreement.ends_with("(2 times)"), "{disagreement}");
}
