//! The ledger's accounts and entries.

use maud::{Markup, html};

use crate::dashboard::names::Names;
use crate::dashboard::view::fields;
use crate::dashboard::view::layout::Page;
use crate::dashboard::view::widgets;
use crate::dashboard::viewer::{Viewer, number_in};
use crate::engine::ledger::{self, AccountBalance, LedgerEntry};
use crate::engine::records::page::{self, Cursor};
use crate::primitives::error::{Error, Result};
use crate::primitives::money::Currency;

const SHOWN_ACCOUNTS: u16 = 48;

pub struct Postings {
    page: page::Page<LedgerEntry>,
    names: Names,
    /// The resource whose entries these are, if they are not all.
    source: Option<String>,
}

impl Postings {
    pub async fn read(
        viewer: &Viewer<'_>,
        source: Option<&str>,
        cursor: Option<Cursor>,
    ) -> Result<Self> {
        let wanted = source.map(str::to_owned);
        let page = viewer
            .tenant
            .with_books(async |books| ledger::entries(books, wanted, None, cursor).await)
            .await?;
        let accounts = page
            .data
            .iter()
            .flat_map(|it| [&it.debit_account, &it.credit_account]);
        let names = owners(viewer, accounts).await?;
        Ok(Self {
            page,
            names,
            source: source.map(str::to_owned),
        })
    }

    pub fn is_empty(&self) -> bool {
        self.page.data.is_empty()
    }

    fn older(&self, viewer: &Viewer) -> Option<String> {
        let cursor = String::from(self.page.next_cursor.clone()?);
        let source = self.source.as_deref().map(|id| ("source", id));
        Some(
            viewer
                .links
                .with("/ledger", source.into_iter().chain([("cursor", &*cursor)])),
        )
    }

    pub fn table_and_rest(&self, viewer: &Viewer) -> Markup {
        html! {
            (self.table(viewer))
            @if let Some(address) = self.older(viewer) { (widgets::rest("Only the newest are shown.", &[("See older ones", address)])) }
        }
    }

    fn table(&self, viewer: &Viewer) -> Markup {
        let row = |entry: &LedgerEntry| {
            html! {
                tr id={ "entry-" (entry.sequence) } {
                    td.whole { (account(&entry.debit_account, &self.names)) span.soft { " → " } (account(&entry.credit_account, &self.names)) }
                    td.figure { (money(entry.amount, &entry.currency)) }
                    td { (widgets::time(entry.posted_at, widgets::MINUTE)) }
                    @if self.source.is_none() { td.whole { (fields::reference(viewer, &entry.source_id, None)) } }
                }
            }
        };
        let rows: Vec<_> = self.page.data.iter().map(row).collect();
        let mut headings = vec!["From and to", "Amount", "Posted"];
        headings.extend(self.source.is_none().then_some("Source"));
        widgets::table(&headings, &rows, "No entries.")
    }
}

pub async fn show(viewer: &Viewer<'_>) -> Result<Page> {
    let cursor = viewer.parameter("cursor").map(Cursor::try_from).transpose();
    let cursor = cursor.map_err(|problem| Error::invalid("cursor", problem))?;
    let source = viewer.parameter("source");
    let filter = source.as_deref().map(|id| ("source", id));
    let first_page = viewer.links.with("/ledger", filter);
    let newest = cursor.as_ref().map(|_| first_page.clone());
    let postings = Postings::read(viewer, source.as_deref(), cursor).await?;
    let skip: u32 = number_in(viewer.http, "skip")?.unwrap_or(0);
    let end = i64::from(skip) + i64::from(SHOWN_ACCOUNTS);
    let read = async move |books: &mut _| ledger::running_balances(books, end + 1).await;
    let mut balances = viewer.tenant.with_books(read).await?;
    balances.drain(..balances.len().min(skip as usize));
    let has_more = balances.len() > usize::from(SHOWN_ACCOUNTS);
    balances.truncate(SHOWN_ACCOUNTS.into());
    let mut others = Vec::from_iter((skip > 0).then_some(("First accounts", first_page)));
    let skipped = end.to_string();
    let rest = filter.into_iter().chain([("skip", &*skipped)]);
    others.extend(has_more.then(|| ("More accounts", viewer.links.with("/ledger", rest))));
    let names = owners(viewer, balances.iter().map(|it| &it.name)).await?;
    let content = html! {
        section.card aria-label="Accounts" {
            dl.sums {
                @for AccountBalance { name, currency, balance } in &balances {
                    div { dt { (account(name, &names)) } dd { (money(*balance, currency)) } }
                }
            }
            @if !others.is_empty() { (widgets::rest("These are not all the accounts.", &others)) }
        }
        @if let Some(id) = &source {
            p.soft { "Only the entries of " (fields::reference(viewer, id, None)) ". " a href=(viewer.links.to("/ledger")) { "Show all" } }
        }
        (widgets::card("Entries", None, &postings.table(viewer)))
        (widgets::pager(newest, postings.older(viewer)))
    };
    Ok(Page::headed(
        "Ledger",
        "Every API posts here. Money enters and leaves through `outside`, so each currency sums to zero.",
        &content,
    ))
}

/// The names of the Penny accounts whose ids are in these ledger accounts' names.
async fn owners(viewer: &Viewer<'_>, accounts: impl Iterator<Item = &String>) -> Result<Names> {
    let parts = accounts.flat_map(|name| name.split(':'));
    Names::of(viewer, parts.map(str::to_owned).collect()).await
}

fn account(name: &str, names: &Names) -> Markup {
    let parts: Vec<_> = name
        .split(':')
        .map(|part| names.get(part).unwrap_or(part))
        .collect();
    html! { code title=(name) { (parts.join(":")) } }
}

fn money(minor_units: i64, currency: &str) -> String {
    Currency::from_code(currency)
        .unwrap_or(Currency::USD)
        .show(minor_units)
}
