//! A business's front page: its balances, what waits for a person, and what just happened.

use maud::{Markup, html};

use super::first_steps::{self, Progress};
use super::resources::Excerpt;
use super::{faults, requests, waiting};
use crate::cleo::balance::{self, Balance};
use crate::dashboard::collections::{PAYMENT_INTENTS, PAYMENTS};
use crate::dashboard::view::layout::Page;
use crate::dashboard::view::{chart, widgets};
use crate::dashboard::viewer::{Viewer, arguments};
use crate::engine::books::Books;
use crate::engine::faults::Action;
use crate::engine::ledger;
use crate::engine::pending::parking::{self, Hold};
use crate::engine::records::Filters;
use crate::engine::requests::journal::{JournalEntry, Search};
use crate::penny::accounts::Account;
use crate::primitives::error::Result;
use crate::primitives::money::Currency;
use crate::primitives::time::Timestamp;
use crate::stripe::balance::{self as stripe, Place};

/// The chart reads the whole ledger, this many entries to a transaction.
const READ_AT_ONCE: i64 = 2_000;
const SAMPLES: i64 = 180;
/// This many of the newest accounts are read, and the oldest of those get tiles.
const PENNY_ACCOUNTS: i64 = 100;
const PENNY_TILES: usize = 4;
const ROWS: u8 = 6;

struct Tile {
    ledger_account: String,
    title: String,
    currency: Currency,
    available: i64,
    note: String,
}

struct Overview {
    tiles: Vec<Tile>,
    charted: usize,
    now: Timestamp,
    holds: Vec<Hold>,
    requests: Vec<JournalEntry>,
    progress: Progress,
    has_more_accounts: bool,
    uses_stripe: bool,
}

pub async fn show(viewer: &Viewer<'_>) -> Result<Page> {
    let wanted = viewer.parameter("chart");
    let overview = viewer
        .tenant
        .with_books(async |books| overview(books, wanted).await)
        .await?;
    let collection = if overview.uses_stripe {
        &PAYMENT_INTENTS
    } else {
        &PAYMENTS
    };
    let payments = Excerpt::read(viewer, collection, arguments([]), ROWS).await?;
    let content = html! {
        h1.unseen { "Overview" }
        @if overview.progress != Progress::Done { (first_steps::for_business(viewer, overview.progress).await?) }
        @if !overview.holds.is_empty() { (faults::held(viewer, &overview.holds)) }
        div.halves #latest {
            (waiting::card(viewer).await?)
            (widgets::card("Requests", Some(&viewer.links.to("/requests")), &requests::feed(viewer, &overview.requests)))
        }
        (balances(viewer, &overview).await?)
        (widgets::card(collection.title, Some(&payments.address(viewer)), &payments.table(viewer)))
    };
    Ok(Page::new("Overview", content))
}

async fn balances(viewer: &Viewer<'_>, overview: &Overview) -> Result<Markup> {
    Ok(html! {
        section.card #balances aria-label="Balances" {
            div.tiles {
                @for (place, tile) in overview.tiles.iter().enumerate() {
                    a href=(viewer.links.with("", [("chart", tile.ledger_account.as_str())])) aria-current=[(place == overview.charted).then_some("true")] {
                        span { (tile.title) }
                        strong { (tile.currency.show(tile.available)) }
                        small { (tile.note) }
                    }
                }
            }
            @if let Some(tile) = overview.tiles.get(overview.charted) { (chart::draw(&tile.title, &history(viewer, tile, overview.now).await?, tile.currency)) }
            @if overview.has_more_accounts { (widgets::rest("These are not all of Penny's accounts.", &[("All accounts", viewer.links.to("/accounts"))])) }
        }
    })
}

async fn overview(books: &mut Books, wanted: Option<String>) -> Result<Overview> {
    let cleo = cleo_tile(&balance::read(books).await?);
    let mut penny = Vec::new();
    let accounts = books
        .all::<Account>(Filters::default(), PENNY_ACCOUNTS)
        .await?;
    for account in accounts.iter().rev().take(PENNY_TILES) {
        penny.push(penny_tile(books, account).await?);
    }
    let at_stripe = stripe::balances(books).await?;
    let tiles: Vec<_> = at_stripe
        .iter()
        .map(stripe_tile)
        .chain([cleo])
        .chain(penny)
        .collect();
    let charted = tiles
        .iter()
        .position(|tile| Some(&tile.ledger_account) == wanted.as_ref())
        .unwrap_or(0);
    let requests = Search::default()
        .fetch(books, i64::MAX, ROWS.into())
        .await?;
    Ok(Overview {
        now: books.now(),
        tiles,
        charted,
        holds: parking::stopped_by(books, Action::Hold).await?,
        progress: Progress::read(books, &requests).await?,
        requests,
        uses_stripe: !at_stripe.is_empty(),
        has_more_accounts: accounts.len() > PENNY_TILES,
    })
}

fn cleo_tile(balance: &Balance) -> Tile {
    let show = |cents| balance.currency.show(cents);
    Tile {
        ledger_account: balance::BalanceAccount::Available.account().name,
        title: "Cleo balance".to_owned(),
        currency: balance.currency,
        available: balance.available,
        note: format!(
            "{} incoming · {} outgoing",
            show(balance.incoming),
            show(balance.outgoing)
        ),
    }
}

fn stripe_tile(balance: &stripe::Balance) -> Tile {
    let currency = balance.currency;
    Tile {
        ledger_account: Place::Available.account(currency).name,
        title: format!("Stripe · {currency}"),
        currency,
        available: balance.available,
        note: format!("{} pending", currency.show(balance.pending)),
    }
}

async fn penny_tile(books: &mut Books, account: &Account) -> Result<Tile> {
    let [available, held] =
        ledger::balances(books, [&account.available(), &account.held()]).await?;
    Ok(Tile {
        ledger_account: account.available().name,
        title: format!("Penny · {}", account.name.as_str()),
        currency: account.currency,
        available,
        note: format!("{} held", account.currency.show(held)),
    })
}

/// The balance at evenly spaced moments, from the ledger's first entry until `now`.
async fn history(
    viewer: &Viewer<'_>,
    tile: &Tile,
    now: Timestamp,
) -> Result<Vec<(Timestamp, i64)>> {
    let read = |after| {
        let account = tile.ledger_account.clone();
        let read = async move |books: &mut Books| {
            ledger::changes(books, &account, after, READ_AT_ONCE).await
        };
        viewer.tenant.with_books(read)
    };
    let mut changes = read(0).await?;
    let first = changes
        .first()
        .map_or(now, |&(_, posted, _)| posted.min(now));
    let span = now.millis() - first.millis();
    let moment = |step| Timestamp::from_millis(first.millis() + span * step / SAMPLES);
    let mut moments = (0..=SAMPLES).map(moment).peekable();
    let (mut samples, mut balance) = (Vec::new(), 0_i64);
    while let Some(&(last, ..)) = changes.last() {
        for (_, posted, change) in changes {
            while let Some(moment) = moments.next_if(|&it| it < posted) {
                samples.push((moment, balance));
            }
            balance = balance.saturating_add(change);
        }
        changes = read(last).await?;
    }
    samples.extend(moments.map(|moment| (moment, balance)));
    Ok(samples)
}
