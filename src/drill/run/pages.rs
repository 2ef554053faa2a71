//! A buyer whom the service sends to a page of the provider's pays there, and comes back.

use std::pin::pin;

use actix_web::web::Bytes;
use http::header::{COOKIE, LOCATION, SET_COOKIE};
use tokio::time::timeout;
use url::{Position, Url};

use super::event_loop::LiveRun;
use super::traffic::Exchange;
use crate::drill::forwarding::Forwarder;
use crate::drill::provider::Page;
use crate::history::Event;

impl LiveRun<'_> {
    /// After a start of the buyer's. It leaves the pages alone if the buyer has used one itself.
    /// Returns whether there was any to pay on.
    pub async fn pay_where_sent(&mut self) -> anyhow::Result<bool> {
        let first = std::mem::replace(&mut self.traffic.followed, self.traffic.exchanges.len());
        let mut pages = self.pages_in_answers(first).await?;
        if pages.iter().any(|(page, _)| page.is_used) {
            return Ok(false);
        }
        pages.retain(|(page, _)| page.is_open());
        // After a double click, a browser shows one answer. It is the second's if the first's is dead.
        let is_own = |it: &(Page, usize)| {
            self.traffic
                .exchanges
                .get(it.1)
                .is_some_and(|it| !it.visit.is_copy)
        };
        if pages.iter().any(is_own) {
            pages.retain(is_own);
        }
        let has_any = !pages.is_empty();
        self.pay_on(pages, "pays on the provider's page").await?;
        Ok(has_any)
    }

    /// On each page that is still open, whichever request was sent there.
    pub async fn pay_in_other_tabs(&mut self) -> anyhow::Result<()> {
        let mut pages = self.pages_in_answers(0).await?;
        pages.retain(|(page, _)| page.is_open() && page.is_checkout);
        self.pay_on(pages, "pays in the other tab too").await
    }

    /// Each with the number of the first visit whose answer names it.
    async fn pages_in_answers(&mut self, first: usize) -> anyhow::Result<Vec<(Page, usize)>> {
        let has_pages = self
            .options
            .dialect()
            .is_some_and(|it| it.movements.buyers.is_some());
        if !has_pages || self.front_door.is_none() || self.options.upstream.is_some() {
            return Ok(Vec::new());
        }
        let answers = self.traffic.exchanges.iter().skip(first);
        let texts: Vec<_> = answers
            .filter(|it| it.visit.is_buyers())
            .filter_map(text_of_answer)
            .collect();
        let visit_to = |id: &str| texts.iter().find(|it| it.1.contains(id)).map(|it| it.0);
        let pages = self.session.controls()?.pages(|id| visit_to(id).is_some());
        let pages = self.alongside(pages).await??.into_iter();
        Ok(pages
            .filter_map(|page| visit_to(&page.id).map(|it| (page, it)))
            .collect())
    }

    async fn pay_on(
        &mut self,
        pages: Vec<(Page, usize)>,
        words: &'static str,
    ) -> anyhow::Result<()> {
        for (page, visit) in pages {
            self.catch_up().await?;
            self.log(Event::BuyerActed(if page.is_checkout {
                words
            } else {
                "passes 3-D Secure"
            }));
            self.traffic.begin_any_race(page.is_checkout);
            // It answers only once its webhooks are delivered, and in a race one of them waits.
            let mut paying = pin!(self.session.controls()?.complete(&page));
            let has_come = |run: &Self| run.traffic.has_the_racing_event();
            if let Some(back) = self.drive(&mut paying, has_come).await? {
                if self.traffic.racing.take().is_some() {
                    self.log(Event::NotApplicable("the checkout's event did not come"));
                }
                self.come_back(back.as_deref(), visit).await?;
            } else {
                self.come_back(page.return_address.as_deref(), visit)
                    .await?;
                self.alongside(paying).await?;
            }
        }
        self.traffic.followed = self.traffic.exchanges.len();
        Ok(())
    }

    /// With the cookies that the buyer had after the visit of this number.
    async fn come_back(&mut self, address: Option<&str>, visit: usize) -> anyhow::Result<()> {
        let (Some(back), Some(door), Some(exchange)) = (
            address.and_then(|it| Url::parse(it).ok()),
            &self.front_door,
            self.traffic.exchanges.get(visit),
        ) else {
            return Ok(());
        };
        // Whatever host the address names, only the service is asked.
        let mut request = http::Request::get(&back[Position::BeforePath..Position::AfterQuery]);
        if let Some(cookies) = cookies_after(exchange) {
            request = request.header(COOKIE, cookies);
        }
        let (door, request) = (
            Forwarder::new(door.url.parse()?, None)?,
            request.body(Bytes::new())?,
        );
        let answer = timeout(self.options.timeout, door.send(request));
        self.alongside(answer).await.map(drop)
    }
}

fn text_of_answer(exchange: &Exchange) -> Option<(usize, String)> {
    let answer = exchange.sent.as_ref()?;
    let location = answer
        .headers()
        .get(LOCATION)
        .map(http::HeaderValue::as_bytes);
    let text = [location.unwrap_or_default(), answer.body()].concat();
    Some((
        exchange.visit.number,
        String::from_utf8_lossy(&text).into_owned(),
    ))
}

/// Those that the request had, and those that its answer set.
fn cookies_after(exchange: &Exchange) -> Option<String> {
    let had = exchange.request.headers().get_all(COOKIE).iter();
    let had = had
        .filter_map(|it| it.to_str().ok())
        .flat_map(|it| it.split(';'));
    let set = exchange.sent.as_ref()?.headers().get_all(SET_COOKIE).iter();
    let set = set.filter_map(|it| it.to_str().ok()?.split(';').next());
    let pairs = had.chain(set).filter_map(|it| it.trim().split_once('='));
    let jar: std::collections::BTreeMap<_, _> = pairs.collect();
    let pairs: Vec<_> = jar
        .iter()
        .map(|(name, value)| format!("{name}={value}"))
        .collect();
    (!pairs.is_empty()).then(|| pairs.join("; "))
}
