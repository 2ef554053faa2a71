//! The overview's money: a tile for each balance, and the chart of one.

use maud::{Markup, html};

use crate::cleo::balance::{self, Balance};
use crate::dashboard::collections::Group;
use crate::dashboard::usage::Usage;
use crate::dashboard::view::{chart, widgets};
use crate::dashboard::viewer::Viewer;
use crate::engine::books::Books;
use crate::engine::ledger;
use crate::engine::records::Filters;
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

struct Tile {
    ledger_account: String,
    title: String,
    currency: Currency,
    available: i64,
    note: String,
}

pub async fn card(viewer: &Viewer<'_>, usage: &Usage) -> Result<Markup> {
    let shown = [Group::Cleo, Group::Penny, Group::Stripe].map(|it| usage.shows(it));
    let read = async move |books: &mut Books| Ok((tiles(books, shown).await?, books.now()));
    let ((tiles, has_more_accounts), now) = viewer.tenant.with_books(read).await?;
    let wanted = viewer.parameter("chart");
    let charted = tiles
        .iter()
        .position(|it| Some(&it.ledger_account) == wanted.as_ref());
    // Until something has happened the chart is flat, and the first steps need its room.
    let charted = charted.or((!usage.is_none()).then_some(0));
    Ok(html! {
        section.card #balances aria-label="Balances" {
            div.tiles {
                @for (place, tile) in tiles.iter().enumerate() {
                    a href=(viewer.links.with("", [("chart", tile.ledger_account.as_str())])) aria-current=[(Some(place) == charted).then_some("true")] {
                        span { (tile.title) }
                        strong.bad[tile.available < 0] { (tile.currency.show(tile.available)) }
                        small { (tile.note) }
                    }
                }
            }
            @if let Some(tile) = charted.and_then(|it| tiles.get(it)) { (chart::draw(&tile.title, &history(viewer, tile, now).await?, tile.currency)) }
            @if has_more_accounts { (widgets::rest("These are not all of Penny's accounts.", &[("All accounts", viewer.links.to("/accounts"))])) }
        }
    })
}

/// Of the APIs that are shown, and whether Penny has more accounts.
async fn tiles(
    books: &mut Books,
    [cleo, penny, at_stripe]: [bool; 3],
) -> Result<(Vec<Tile>, bool)> {
    let (mut tiles, mut accounts) = (Vec::new(), Vec::new());
    if cleo {
        tiles.push(cleo_tile(&balance::read(books).await?));
    }
    if penny {
        accounts = books
            .all::<Account>(Filters::default(), PENNY_ACCOUNTS)
            .await?;
    }
    for account in accounts.iter().rev().take(PENNY_TILES) {
        tiles.push(penny_tile(books, account).await?);
    }
    if at_stripe {
        let mut balances = stripe::balances(books).await?;
        if balances.is_empty() {
            balances.push(stripe::Balance {
                currency: Currency::USD,
                available: 0,
                pending: 0,
            });
        }
        tiles.extend(balances.iter().map(stripe_tile));
    }
    Ok((tiles, accounts.len() > PENNY_TILES))
}

fn cleo_tile(balance: &Balance) -> Tile {
    let show = |cents| balance.currency.show(cents);
    Tile {
        ledger_account: balance::BalanceAccount::Available.account().name,
        title: "Cleo balance".to_owned(),
        currency: balance.currency,
        available: balance.available,
        note: format!(
            "{}{} incoming · {} outgoing",
            if balance.available < 0 {
                "Overdrawn · "
            } else {
                ""
            },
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
