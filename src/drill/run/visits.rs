//! What happens to each request at the front door.

use std::time::{Duration, Instant};

use actix_web::web::Bytes;
use futures_util::FutureExt;
use http::StatusCode;
use serde_json::Value;
use tokio::time::sleep;
use tokio_util::sync::CancellationToken;

use super::event_loop::{LiveRun, Wake};
use super::traffic::{Exchange, Health, Instance, Recall, Stage};
use crate::drill::forwarding::Forwarded;
use crate::drill::schedule::{Act, BuyerRequest, Trigger};
use crate::drill::subject::front_door::{Arrival, WEBHOOK_PATH};
use crate::engine::system;
use crate::history::{Event, Role, Route, ServiceAnswer, Timing, Visit, digest, route};
use crate::primitives::text::{excerpt, without_control_characters};

/// A webhook waits until the service has recorded the answer that it follows, so that only the
/// case that is about this race has it. It waits this long for a worker, and at most that long.
const WEBHOOK_PAUSE: Duration = Duration::from_millis(200);
const LONGEST_WEBHOOK_PAUSE: Duration = Duration::from_secs(5);

/// The upper one is below the provider's own time limit.
const PATIENCE_WITH_A_HANDLER: (Duration, Duration) =
    (Duration::from_secs(1), Duration::from_secs(10));

/// A buyer that has caused no write for this long is taken to be waiting for its payment.
const IDLE_BUYER: Duration = Duration::from_secs(2);

/// Beside the original. A narrow window takes more than one to hit.
const SIMULTANEOUS_COPIES: usize = 3;

enum Next {
    Wait,
    Forward,
    /// The sender hears of a failure, and a webhook comes again later.
    Refuse,
}

impl LiveRun<'_> {
    pub fn admit(&mut self, Arrival { mut request, reply }: Arrival) {
        let mut event = None;
        if let Some(path) = self
            .options
            .webhook
            .as_ref()
            .filter(|_| request.uri().path() == WEBHOOK_PATH)
        {
            *request.uri_mut() = path.parse().unwrap_or_default();
            let body: Value = serde_json::from_slice(request.body()).unwrap_or_default();
            let text = |name| {
                body.get(name)
                    .and_then(Value::as_str)
                    .unwrap_or_default()
                    .to_owned()
            };
            event = Some((text("id"), text("type")));
            for pause in [WEBHOOK_PAUSE, LONGEST_WEBHOOK_PAUSE] {
                self.tick_after(pause);
            }
        }
        let path = without_control_characters(&excerpt(request.uri().path(), 200));
        let visit = Visit {
            number: 0,
            route: Route {
                method: request.method().to_string(),
                template: route::guess_template(&path),
            },
            path,
            event,
            at: system::wall_time(),
            is_copy: false,
            instance: 0,
        };
        match if visit.is_buyers() { self.traffic.recall(&visit) } else { Recall::Forward } {
            Recall::Forward => drop(self.traffic.add(visit, request, Some(reply))),
            Recall::Answer(start) => drop(reply.send(Forwarded { start: *start, rest: None })),
            Recall::AnotherPurchase => self.log(Event::NotApplicable(
                "the buyer pays for another order when it tries again: make its ids from $PLAYMONEY_RUN",
            )),
        }
    }

    fn tick_after(&self, pause: Duration) {
        self.wake_on(sleep(pause).map(|()| Ok(Wake::Tick)));
    }

    /// Sends a copy to the newest instance. The token is cancelled once that is answered.
    pub fn resubmit(&mut self, wanted: &BuyerRequest) -> Option<CancellationToken> {
        let original = self.traffic.find(wanted)?.visit.number;
        self.copy(original, self.instances.len().saturating_sub(1))
    }

    fn copy(&mut self, original: usize, instance: usize) -> Option<CancellationToken> {
        let Exchange { visit, request, .. } = self.traffic.exchanges.get(original)?;
        let visit = Visit {
            is_copy: true,
            instance,
            ..visit.clone()
        };
        let number = self.traffic.add(visit, request.clone(), None);
        Some(self.traffic.exchanges.get(number)?.answered.clone())
    }

    /// Of the request that has set this act going.
    pub fn lose_answer(&mut self, status: Option<u16>) {
        let number = self
            .steps
            .answer_held_back()
            .and_then(|it| self.traffic.find(it))
            .map(|it| it.visit.number);
        if let Some(exchange) = number.and_then(|it| self.traffic.exchanges.get_mut(it)) {
            refuse(exchange, status);
            self.traffic.has_lost_an_answer = true;
            self.log(Event::AnswerLost(status));
        }
    }

    /// Moves each visit on as far as it can go. Returns whether that has set a step going.
    pub async fn move_traffic(&mut self) -> anyhow::Result<bool> {
        let held_back = self
            .steps
            .answer_held_back()
            .and_then(|it| self.traffic.find(it))
            .map(|it| it.visit.number);
        let mut number = 0;
        while let Some(exchange) = self.traffic.exchanges.get(number) {
            let next = self.next_for(exchange);
            if matches!(next, Next::Forward) {
                self.forward(number).await?;
                if self.trigger_by(number, |it| matches!(it, Trigger::Request(_))) {
                    return Ok(true);
                }
                if self.traffic.is_the_return(number) {
                    // The event that waits for it has an earlier number.
                    number = 0;
                    continue;
                }
            } else if let Some(exchange) = self.traffic.exchanges.get_mut(number) {
                match next {
                    Next::Refuse => refuse(exchange, Some(504)),
                    _ if held_back != Some(number) => pass_on_any_answer(exchange),
                    _ => {}
                }
            }
            number += 1;
        }
        self.settle_for_a_buyer_that_waits()?;
        Ok(false)
    }

    fn next_for(&self, exchange: &Exchange) -> Next {
        let is_webhook = !exchange.visit.is_buyers();
        match exchange.stage {
            Stage::Waiting if self.has_instance(Health::Failed) => Next::Refuse,
            Stage::Waiting if is_webhook && self.is_advancing_in_mid_payment() => {
                self.next_in_mid_payment()
            }
            Stage::Waiting if self.instances.iter().any(Instance::is_coming_up) => Next::Wait,
            Stage::Waiting if is_webhook => self.next_for_webhook(exchange),
            Stage::Waiting => Next::Forward,
            Stage::Open
                if exchange.reply.is_some()
                    && self.is_advancing_in_mid_payment()
                    && self.is_stuck(exchange) =>
            {
                Next::Refuse
            }
            Stage::Open | Stage::Answered(_) | Stage::Done => Next::Wait,
        }
    }

    fn next_for_webhook(&self, webhook: &Exchange) -> Next {
        let is_advancing =
            self.traffic.is_settling || self.steps.current().any(|(_, act, _)| act.moves_clock());
        // A pause for each of a crowd's webhooks would outlast the run.
        let pauses =
            self.pace.may_have_a_worker() && !self.logged().any(|it| matches!(it, Event::Crowd(_)));
        let race = self.traffic.racing.as_ref();
        // Were the event first, a quick handler would be done before the page had looked.
        let has_returned = race
            .filter(|it| it.has_event(webhook))
            .map(|_| self.traffic.has_forwarded_the_return());
        match webhook.since.elapsed() {
            _ if is_advancing || has_returned == Some(true) => Next::Forward,
            age if has_returned == Some(false) && age < LONGEST_WEBHOOK_PAUSE => Next::Wait,
            _ if self.traffic.timing == Some(Timing::Late) => Next::Refuse,
            age if self.is_paying() && age >= LONGEST_WEBHOOK_PAUSE => Next::Refuse,
            age if self.is_paying() || (pauses && age < WEBHOOK_PAUSE) => Next::Wait,
            _ => Next::Forward,
        }
    }

    /// No webhook may wait here: the advance waits for it, and the payment may wait for the advance.
    fn next_in_mid_payment(&self) -> Next {
        let may_come = self.traffic.timing == Some(Timing::Early) || !self.is_paying();
        let can_be_taken = !self.instances.iter().any(Instance::is_coming_up)
            && !self.traffic.exchanges.iter().any(|it| self.is_stuck(it));
        if may_come && can_be_taken {
            Next::Forward
        } else {
            Next::Refuse
        }
    }

    fn has_instance(&self, health: Health) -> bool {
        self.instances.iter().any(|it| it.health == health)
    }

    fn is_advancing_in_mid_payment(&self) -> bool {
        self.steps.current_of_calls().any(Act::moves_clock)
    }

    fn is_paying(&self) -> bool {
        self.traffic.is_serving_the_buyer() || (self.pace.has_a_worker && self.steps.is_holding())
    }

    fn is_stuck(&self, exchange: &Exchange) -> bool {
        exchange.is_open()
            && !exchange.visit.is_buyers()
            && exchange.since.elapsed() >= self.patience_with_a_handler()
    }

    /// In the middle of a payment, it may be waiting for the payment's own lock. One that gets its
    /// event early may also wait a while for the record, and then drop the event.
    fn patience_with_a_handler(&self) -> Duration {
        let (least, most) = PATIENCE_WITH_A_HANDLER;
        match self.traffic.timing {
            Some(Timing::Early) => self.options.patience.clamp(least, most),
            _ => least,
        }
    }

    async fn forward(&mut self, number: usize) -> anyhow::Result<()> {
        self.catch_up().await?;
        let (count, timing) = (self.instances.len().max(1), self.traffic.timing);
        let webhooks_before = self
            .traffic
            .exchanges
            .iter()
            .take(number)
            .filter(|it| !it.visit.is_buyers() && !it.visit.is_copy)
            .count();
        let Some(exchange) = self.traffic.exchanges.get_mut(number) else {
            return Ok(());
        };
        let is_providers = !exchange.visit.is_buyers() && !exchange.visit.is_copy;
        if is_providers {
            exchange.visit.instance = webhooks_before % count;
        }
        (exchange.stage, exchange.since) = (Stage::Open, Instant::now());
        let (visit, request) = (exchange.visit.clone(), exchange.request.clone());
        if is_providers {
            self.tick_after(self.patience_with_a_handler());
        }
        let mut group = vec![(visit.clone(), request)];
        if self.traffic.is_the_return(number) || (is_providers && timing == Some(Timing::Together))
        {
            for copy in 1..=SIMULTANEOUS_COPIES {
                self.copy(number, (visit.instance + copy) % count);
                // They leave with the original, and not after a look at the provider each.
                group.extend(self.traffic.exchanges.last_mut().map(|it| {
                    it.stage = Stage::Open;
                    (it.visit.clone(), it.request.clone())
                }));
            }
        }
        for (visit, request) in group {
            let service = self
                .instances
                .get(visit.instance)
                .and_then(|it| it.forwarder.clone());
            let number = visit.number;
            self.wake_on(async move {
                let answer = match service {
                    Some(service) => service.send(request).await.ok(),
                    None => None,
                };
                Ok(Wake::Answered(number, answer))
            });
            self.log(Event::Visit(visit.into()));
        }
        Ok(())
    }

    pub fn on_answer(&mut self, number: usize, answer: Option<Forwarded>) {
        self.log(Event::Answered(
            number,
            answer.as_ref().map(|it| as_recorded(&it.start)),
        ));
        let exchanges = &mut self.traffic.exchanges;
        let event = exchanges.get(number).and_then(|it| it.visit.event.clone());
        let has_come_before = exchanges
            .iter()
            .take(number)
            .any(|it| it.visit.event == event);
        if let Some(exchange) = exchanges.get_mut(number) {
            let is_unanswered = answer.is_none() && exchange.reply.is_some() && event.is_none();
            self.traffic.has_lost_an_answer |= is_unanswered && exchange.visit.is_write();
            exchange.answered.cancel();
            exchange.stage = Stage::Answered(answer.map(Box::new));
            if event.is_some() && !has_come_before && self.traffic.timing == Some(Timing::LostAck) {
                refuse(exchange, None);
            }
        }
        self.trigger_by(number, |it| matches!(it, Trigger::Answer(_)));
    }

    /// Sets going the steps, of one kind of trigger, that wait for this visit.
    fn trigger_by(&mut self, number: usize, is_of_kind: fn(&Trigger) -> bool) -> bool {
        let is_this = |it: &BuyerRequest| {
            self.traffic
                .find(it)
                .is_some_and(|it| it.visit.number == number)
        };
        let triggers = self.schedule.0.iter().map(|it| &it.when);
        let due: Vec<_> = triggers
            .filter(|it| is_of_kind(it) && it.request().is_some_and(is_this))
            .collect();
        due.into_iter().filter(|it| self.steps.trigger(it)).count() > 0
    }

    /// A buyer that is only starting again must find the payment as it left it.
    fn is_buyer_idle(&self) -> bool {
        let is_old = |time: Instant| time.elapsed() >= IDLE_BUYER;
        let has_been_at_work = self.latest.is_some_and(|(_, role, started)| {
            let mut visits = self
                .traffic
                .exchanges
                .iter()
                .filter(|it| it.visit.is_buyers());
            (role == Role::Then && is_old(started))
                || visits.any(|it| it.since >= started && is_old(it.since))
        });
        has_been_at_work && self.calls.last_write_at.is_some_and(is_old)
    }

    /// It may be waiting for what a webhook will tell the service, days from now.
    fn settle_for_a_buyer_that_waits(&mut self) -> anyhow::Result<()> {
        let (traffic, newest) = (&self.traffic, self.calls.newest_movement);
        let is_waiting =
            self.is_buyer_running() && (self.is_buyer_idle() || traffic.is_buyer_polling());
        let is_due = newest > traffic.settled_through && !traffic.is_settling && traffic.is_idle();
        if is_due
            && is_waiting
            && self.options.has_webhooks()
            && !self.steps.is_holding()
            && !self.is_at_work()
        {
            (self.traffic.settled_through, self.traffic.is_settling) = (newest, true);
            let settling = self.session.controls()?.settle();
            // First the worker must record the answer.
            self.wake_on(
                sleep(WEBHOOK_PAUSE)
                    .then(|()| settling)
                    .map(|it| it.map(|()| Wake::Settled)),
            );
        }
        Ok(())
    }
}

/// Its sender gets this status, or no answer at all. What the service answers is then dropped.
fn refuse(exchange: &mut Exchange, status: Option<u16>) {
    if let Some((reply, status)) = exchange.reply.take().zip(status) {
        let mut start = http::Response::new(Bytes::from("The drill made this request fail.\n"));
        *start.status_mut() = StatusCode::from_u16(status).unwrap_or(StatusCode::GATEWAY_TIMEOUT);
        reply.send(Forwarded { start, rest: None }).ok();
    }
    if !exchange.is_open() {
        exchange.stage = Stage::Done;
    }
}

fn pass_on_any_answer(exchange: &mut Exchange) {
    if let Stage::Answered(answer) = &mut exchange.stage {
        if exchange.visit.is_copy {
            exchange.sent = answer.take().map(|it| it.start);
        } else if let Some((reply, answer)) = exchange.reply.take().zip(answer.take()) {
            exchange.sent = Some(answer.start.clone());
            reply.send(*answer).ok();
        }
        exchange.stage = Stage::Done;
    }
}

fn as_recorded(answer: &http::Response<Bytes>) -> ServiceAnswer {
    let location = answer
        .headers()
        .get(http::header::LOCATION)
        .map(http::HeaderValue::as_bytes);
    let texts = [location.unwrap_or_default(), answer.body()];
    let words = texts
        .into_iter()
        .flat_map(|it| it.split(|byte| !byte.is_ascii_alphanumeric() && !b"_-".contains(byte)));
    let words: Vec<_> = words
        .filter(|word| word.len() == 1 || !word.iter().any(u8::is_ascii_digit))
        .collect();
    ServiceAnswer {
        status: answer.status().as_u16(),
        wording: digest(words),
    }
}
