//! Whether runs can go side by side. Three clean runs, overlapped at their worst, must each be safe.

use std::time::Duration;

use anyhow::{Context, ensure};
use futures_util::future::try_join3;

use super::examiner::Examiner;
use super::judge::Verdict;
use super::run::Meeting;
use super::schedule::{Act, CallFault, Schedule, Trigger};
use crate::engine::faults::{Action, Phase};

/// Most cases wait for most of their time.
const JOBS_FOR_A_CORE: usize = 8;
const MAX_JOBS: usize = 32;

/// Trying it out takes three runs, which so few cases would not win back.
const TOO_FEW_CASES: usize = 2;

/// How many cases to run at once, and why if that is one.
pub async fn jobs(
    examiner: &Examiner<'_>,
    cases: usize,
    clean_run: Duration,
) -> (usize, Option<String>) {
    let options = examiner.runner.options;
    let reason = match options.jobs {
        Some(jobs) => return (jobs.into(), None),
        None if options.quick || cases <= TOO_FEW_CASES => return (1, None),
        None if options.token.is_some() => "with --token they share a business".to_owned(),
        None => {
            examiner
                .progress
                .begin("clean", None, "three runs side by side");
            let limit = Duration::from_secs(10) + clean_run * 6;
            match tokio::time::timeout(limit, overlap(examiner)).await {
                Ok(Ok(())) => {
                    let cores = std::thread::available_parallelism().map_or(1, usize::from);
                    return ((cores * JOBS_FOR_A_CORE).min(MAX_JOBS), None);
                }
                Ok(Err(problem)) => {
                    let problem = problem.to_string();
                    format!(
                        "side by side, {}",
                        problem
                            .lines()
                            .next()
                            .unwrap_or_default()
                            .trim_end_matches('.')
                    )
                }
                Err(_) => "side by side, one clean run waits for another".to_owned(),
            }
        }
    };
    examiner.runner.clean_up().await;
    let cure = "Keep all state in $PLAYMONEY_STATE_DIR, and listen on no fixed port";
    let cure = options
        .token
        .as_ref()
        .map_or(format!(" {cure}."), |_| String::new());
    (
        1,
        Some(format!("The cases ran one at a time: {reason}.{cure}")),
    )
}

/// All three are prepared. One goes as far as its payment, and stays there while the second does all
/// its work. Only then does the third begin, and find whatever the others have left.
async fn overlap(examiner: &Examiner<'_>) -> anyhow::Result<()> {
    let (runner, clean) = (examiner.runner, &examiner.baseline.history);
    let write = clean
        .calls()
        .find(|it| it.has_moved_money())
        .context("no run pays")?;
    let hold = CallFault::on(write, clean, Phase::BeforeReserve, Action::Hold);
    let at_its_payment = Schedule::from(hold.then([Act::Meet, Act::Release]));
    let at_its_start = Schedule::from(Trigger::Start.then([Act::Meet]));
    let meetings: [Meeting; 3] = Default::default();
    let [paying, second, third] = &meetings;

    let run = async |schedule, meeting| {
        let history = runner.run(schedule, Some(meeting)).await?.history;
        let verdict = examiner.judge(&history, None).verdict;
        ensure!(
            verdict == Verdict::Safe,
            "a run with no fault is `{verdict}`"
        );
        ensure!(
            history.reported_success(),
            "the command fails with no fault"
        );
        anyhow::Ok(history)
    };
    let in_the_middle = async {
        let all_have_arrived = async {
            for meeting in &meetings {
                meeting.arrived.cancelled().await;
            }
            second.go_on.cancel();
            Ok(())
        };
        let (history, ()) = tokio::try_join!(run(&at_its_start, second), all_have_arrived)?;
        paying.go_on.cancel();
        third.go_on.cancel();
        Ok(history)
    };
    let (a, b, c) = Box::pin(try_join3(
        run(&at_its_payment, paying),
        in_the_middle,
        run(&at_its_start, third),
    ))
    .await?;
    let shares_keys = a.shares_a_key_with(&b) || b.shares_a_key_with(&c);
    ensure!(
        !(shares_keys && examiner.baseline.has_fresh_keys),
        "one run uses another's key"
    );
    Ok(())
}
