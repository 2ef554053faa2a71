//! What each act of a schedule does.

use std::future::pending;
use std::time::Duration;

use anyhow::Context;
use futures_util::future::LocalBoxFuture;
use futures_util::{FutureExt, TryFutureExt};
use tokio::time::{sleep, timeout};

use super::event_loop::{LiveRun, Wake};
use super::steps::ActId;
use super::traffic::Instance;
use crate::drill::options::Options;
use crate::drill::provider::Session;
use crate::drill::schedule::Act;
use crate::engine::faults::{Action, Phase};
use crate::history::{Call, Event, Exit, Role, Timing};
use crate::primitives::number::Seconds;
use crate::primitives::time::DAY;

/// The least that a call is held for a copy, which may be waiting for the first one's lock.
const WAIT_FOR_A_COPY: Duration = Duration::from_secs(2);

/// The part of an act that takes time. It may find something out.
type Work<'a> = LocalBoxFuture<'a, anyhow::Result<Option<Event>>>;

impl<'a> LiveRun<'a> {
    pub async fn begin_due_acts(&mut self) -> anyhow::Result<()> {
        loop {
            let is_over = |&(_, act, _): &(ActId, &Act, bool)| match act {
                Act::AwaitRefusedRetry => self.calls.has_refused_a_retry,
                Act::AwaitFailure(_) => self.has_failed(),
                _ => false,
            };
            let over = self.steps.current().find(is_over);
            if let Some((id, ..)) = over {
                self.steps.end(id);
            } else if let Some((id, act, call)) = self.steps.begin_next() {
                let call = call.context("an act needs a held call, and its step has none");
                let work = if let Some(reason) = self.why_not(act) {
                    self.log(Event::NotApplicable(reason));
                    self.steps.skip_the_rest(id);
                    release(self.session, call?)
                } else {
                    self.begin(act, call).await?
                };
                self.wake_on(work.map(move |it| Ok(Wake::ActDone(id, it?))));
            } else {
                return Ok(());
            }
        }
    }

    fn why_not(&self, act: &Act) -> Option<&'static str> {
        let is_running = self.is_buyer_running();
        match act {
            // No scheduler starts a command again that has succeeded.
            Act::Kill
                if !is_running && self.options.then.is_none() && self.instances.is_empty() =>
            {
                Some("a worker pays after the command has ended: name its restart with --then")
            }
            Act::StartCopy if !is_running => Some("a worker pays after the command has ended"),
            _ => None,
        }
    }

    async fn begin(
        &mut self,
        act: &'a Act,
        call: anyhow::Result<Call>,
    ) -> anyhow::Result<Work<'a>> {
        let (session, options) = (self.session, self.options);
        if let Some(event) = event_of(act) {
            self.log(event);
        }
        Ok(match *act {
            Act::Kill if self.instances.is_empty() => {
                let (process, role, _) = self.latest.context("nothing ran")?;
                self.kill(&[process], role, Exit::Killed).await?;
                done()
            }
            Act::Kill => {
                let processes: Vec<_> = self
                    .instances
                    .iter_mut()
                    .flat_map(Instance::take_down)
                    .collect();
                self.kill(&processes, Role::Service, Exit::Killed).await?;
                done()
            }
            Act::ShiftOwnClock => {
                self.subject.shift_own_clock()?;
                done()
            }
            Act::StartCopy => {
                // Time enough to get as far as the first copy has.
                let so_far = self.latest.map(|(.., at)| at.elapsed()).unwrap_or_default();
                let wait = (so_far * 3).max(WAIT_FOR_A_COPY).min(options.timeout);
                let (_, ended) = self.start(Role::Copy).await?;
                work(timeout(wait, ended.cancelled_owned()).map(|_| Ok(())))
            }
            Act::StartInstance => {
                self.instances.push(Instance::default());
                done()
            }
            Act::Resubmit(ref request) => match self.resubmit(request) {
                Some(answered) => {
                    work(timeout(WAIT_FOR_A_COPY, answered.cancelled_owned()).map(|_| Ok(())))
                }
                None => Box::pin(async {
                    Ok(Some(Event::NotApplicable(
                        "the buyer did not send the same request",
                    )))
                }),
            },
            Act::LoseAnswer(status) => {
                self.lose_answer(status);
                done()
            }
            Act::TimeWebhooks(timing) => {
                self.traffic.timing = Some(timing);
                done()
            }
            Act::RaceTheReturn(ref event) => {
                self.traffic.event_to_race = Some(event.clone());
                done()
            }
            Act::PayInOtherTabs => done(),
            Act::Meet => {
                let meeting = self.meeting.context("there is no other run to meet")?;
                meeting.arrived.cancel();
                work(meeting.go_on.cancelled().map(Ok))
            }
            Act::Release => release(session, call?),
            Act::Discard => Box::pin(discard(session, options, call?)),
            Act::Wait(Seconds(time)) | Act::AwaitFailure(Seconds(time)) => {
                work(sleep(time).map(Ok))
            }
            Act::AwaitRefusedRetry => work(pending()),
            Act::EndFaults => work(session.remove_faults()),
            Act::Advance(Seconds(time)) => work(session.controls()?.advance(time)),
            Act::Settle => work(session.controls()?.settle()),
            Act::ListLag(Seconds(lag)) => work(session.controls()?.set_list_lag(lag)),
            Act::Crowd(size) => work(session.controls()?.add_crowd(size)),
            Act::Doom(fate) => work(session.controls()?.doom(call?, fate)),
            Act::ReturnInvoicePayments => {
                Box::pin(session.controls()?.return_invoice_payments().map_ok(Some))
            }
            Act::FaultWebhooks(action) => work(session.controls()?.fault_webhooks(action)),
            Act::DelayWebhook { ref event, seconds } => {
                work(session.controls()?.delay_webhook(call.ok(), event, seconds))
            }
        })
    }
}

/// What the history must know of an act, beside the calls, starts and visits that it leads to.
fn event_of(act: &Act) -> Option<Event> {
    Some(match *act {
        Act::Advance(Seconds(time)) if time >= DAY => Event::DaysPassed(Some(time)),
        Act::Settle => Event::DaysPassed(None),
        Act::Crowd(size) => Event::Crowd(size),
        Act::Doom(_) => Event::Doomed,
        Act::FaultWebhooks(_) | Act::DelayWebhook { .. } => Event::WebhooksFaulted,
        Act::TimeWebhooks(timing) => Event::WebhooksTimed(timing),
        Act::RaceTheReturn(_) => Event::WebhooksTimed(Timing::WithReturn),
        Act::StartInstance => Event::SecondInstance,
        Act::ShiftOwnClock => Event::OwnClockShifted,
        _ => return None,
    })
}

fn work<'a>(future: impl Future<Output = anyhow::Result<()>> + 'a) -> Work<'a> {
    Box::pin(future.map(|done| done.map(|()| None)))
}

fn done<'a>() -> Work<'a> {
    work(async { Ok(()) })
}

fn release(session: &Session, call: Call) -> Work<'_> {
    work(async move { session.release(&call).await })
}

/// An answer is sent all the same. If anybody takes it, the kill has missed the process that pays.
async fn discard(
    session: &Session,
    options: &Options,
    call: Call,
) -> anyhow::Result<Option<Event>> {
    if !call.has_fault(Phase::AfterCommit, Action::Hold) {
        return session.discard(&call).await.map(|()| None);
    }
    session.release(&call).await?;
    let may_be_anothers =
        options.service.is_empty() && (options.token.is_some() || options.before.is_some());
    Ok(session
        .was_answered(&call)
        .await?
        .then_some(if may_be_anothers {
            Event::NotApplicable("the process that pays is not the command's to kill")
        } else {
            Event::Survived
        }))
}
