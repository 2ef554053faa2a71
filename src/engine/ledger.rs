//! The double-entry ledger under every dialect.
//!
//! Money only ever moves from one account to another, so a posting cannot fail to balance. It
//! enters and leaves through a currency's `outside` account. That kind, and a `net` account, may be
//! negative. Any other is overdrawn only by what a bank takes back.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::Serialize;

use super::books::Books;
use crate::db::WriteKind::{Insert, Upsert};
use crate::db::{Row, columns, params};
use crate::engine::records::page::{Cursor, Limit, Page, PageRange};
use crate::primitives::error::{Error, Result};
use crate::primitives::money::{Amount, Currency};
use crate::primitives::time::Timestamp;

const OUTSIDE: &str = "outside:";
const NET: &str = ":net";
const TAKEN_BACK: &str = ":taken_back";

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Account {
    pub name: String,
    currency: Currency,
}

impl Account {
    pub fn new(name: impl Into<String>, currency: Currency) -> Self {
        let name = name.into();
        Self { name, currency }
    }

    /// The rest of the world: banks, payees and merchants.
    pub fn outside(currency: Currency) -> Self {
        Self::new([OUTSIDE, currency.code()].concat(), currency)
    }

    /// Where money goes that had arrived, and that its bank takes back whether or not it is there.
    pub fn taken_back(currency: Currency) -> Self {
        Self::new([OUTSIDE, currency.code(), TAKEN_BACK].concat(), currency)
    }

    /// What a provider owes the business, less what the business owes it.
    pub fn net(name: &str, currency: Currency) -> Self {
        Self::new([name, ":", currency.code(), NET].concat(), currency)
    }
}

pub fn is_outside(account: &str) -> bool {
    account.starts_with(OUTSIDE)
}

fn may_be_negative(account: &str) -> bool {
    is_outside(account) || account.ends_with(NET)
}

fn is_taken_back(account: &str) -> bool {
    is_outside(account) && account.ends_with(TAKEN_BACK)
}

pub struct Posting<'a> {
    pub from: Account,
    pub to: Account,
    pub amount: Amount,
    /// The id of the resource that moves the money.
    pub source: &'a str,
}

/// What a posting's two accounts hold after it.
pub struct Posted {
    pub from_balance: i64,
    pub to_balance: i64,
}

/// Posts money that is known to be there.
pub async fn post(books: &mut Books, posting: Posting<'_>) -> Result<()> {
    post_or(books, posting, |_| {
        Error::internal("a posting would overdraw its account")
    })
    .await
    .map(drop)
}

/// Posts, or fails with what `shortfall` makes of the balance that was too small.
pub async fn post_or(
    books: &mut Books,
    posting: Posting<'_>,
    shortfall: impl FnOnce(i64) -> Error,
) -> Result<Posted> {
    let Posting {
        from, to, source, ..
    } = posting;
    if from.currency != to.currency || from == to {
        return Err(Error::internal(
            "a posting needs two accounts in one currency",
        ));
    }
    let (amount, currency) = (posting.amount.get(), from.currency.code());
    let [from_balance, to_balance] = balances(books, [&from, &to]).await?;
    if from_balance < amount && !may_be_negative(&from.name) && !is_taken_back(&to.name) {
        return Err(shortfall(from_balance));
    }
    let (from_balance, to_balance) = (from_balance.checked_sub(amount))
        .zip(to_balance.checked_add(amount))
        .ok_or_else(|| Error::invalid("amount", "would overflow a balance"))?;
    let (from, to) = (from.name.as_str(), to.name.as_str());
    for (name, balance) in [(from, from_balance), (to, to_balance)] {
        let values = columns![currency = currency, balance = balance];
        books.write(Upsert, "ledger_accounts", columns![name = name], values);
    }
    let key = columns![sequence = books.next_sequence()];
    let values = columns![
        debit_account = from,
        credit_account = to,
        amount = amount,
        currency = currency,
        source_id = source,
        posted_at = books.now()
    ];
    books.write(Insert, "ledger_entries", key, values);
    Ok(Posted {
        from_balance,
        to_balance,
    })
}

/// An account that was never posted to holds zero.
pub async fn balances<const N: usize>(books: &mut Books, of: [&Account; N]) -> Result<[i64; N]> {
    let mut recall = |it: &Account| {
        books
            .recall("ledger_accounts", ("name", &it.name))?
            .int()
            .ok()
    };
    let known = of.map(&mut recall);
    if known.iter().all(Option::is_some) {
        return Ok(known.map(Option::unwrap_or_default));
    }
    // One look-up for each: SQLite builds a temporary table for an `IN` list.
    let select =
        |n| format!("(SELECT balance FROM ledger_accounts WHERE business_id = $1 AND name = ${n})");
    let sql = format!(
        "SELECT {}",
        (2..N + 2).map(select).collect::<Vec<_>>().join(", ")
    );
    let mut params = params![books.data_id()];
    params.extend(of.map(|account| account.name.as_str().into()));
    let mut balances = [0; N];
    if let Some(mut row) = books.query_first(&sql, params).await? {
        for (balance, account) in balances.iter_mut().zip(of) {
            if let Some(stored) = row.optional_int()? {
                *balance = stored;
                books.remember("ledger_accounts", ("name", &account.name), || {
                    columns![balance = stored]
                });
            }
        }
    }
    Ok(balances)
}

#[derive(Debug, Serialize, JsonSchema)]
#[schemars(rename = "Ledger")]
pub struct TrialBalance {
    /// Whether each account's running balance equals its entries, each currency sums to zero, and
    /// no account but an `outside` or `net` one is overdrawn by more than banks have taken back.
    pub balanced: bool,
    pub accounts: Vec<AccountBalance>,
}

#[derive(Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[schemars(rename = "LedgerAccount")]
pub struct AccountBalance {
    #[schemars(example = &"cleo:available")]
    pub name: String,
    pub currency: String,
    /// Credits less debits, in minor units.
    pub balance: i64,
}

/// Recomputes every balance from the entries, and compares it with the running one.
pub async fn trial_balance(books: &mut Books) -> Result<TrialBalance> {
    let recomputed = read_balances(
        books,
        "SELECT name, currency, CAST(SUM(amount) AS BIGINT) FROM ( \
           SELECT credit_account AS name, currency, amount FROM ledger_entries WHERE business_id = $1 \
           UNION ALL \
           SELECT debit_account, currency, -amount FROM ledger_entries WHERE business_id = $1 \
         ) AS sides GROUP BY name, currency",
    )
    .await?;
    let running = running_balances(books, i64::MAX).await?;

    // For each currency: its sum, and what was taken back less all overdrafts.
    let mut totals = BTreeMap::<_, (i128, i128)>::new();
    for account in &running {
        let (sum, cover) = totals.entry(&account.currency).or_default();
        *sum += i128::from(account.balance);
        let is_overdrawn = account.balance < 0 && !may_be_negative(&account.name);
        if is_overdrawn || is_taken_back(&account.name) {
            *cover += i128::from(account.balance);
        }
    }
    Ok(TrialBalance {
        balanced: running == recomputed
            && totals.values().all(|&(sum, cover)| sum == 0 && cover >= 0),
        accounts: recomputed,
    })
}

/// The first `limit` stored balances. Unlike the trial balance, it reads no entry.
pub async fn running_balances(books: &mut Books, limit: i64) -> Result<Vec<AccountBalance>> {
    let sql = "SELECT name, currency, balance FROM ledger_accounts WHERE business_id = $1";
    read_balances(books, &format!("{sql} ORDER BY name LIMIT {limit}")).await
}

/// Up to `limit` entries after a sequence, oldest first: each one's sequence, its time, and what it
/// added to `account`.
pub async fn changes(
    books: &mut Books,
    account: &str,
    after: i64,
    limit: i64,
) -> Result<Vec<(i64, Timestamp, i64)>> {
    let sql = "SELECT sequence, posted_at, \
               CASE WHEN credit_account = $2 THEN amount WHEN debit_account = $2 THEN -amount ELSE 0 END \
               FROM ledger_entries WHERE business_id = $1 AND sequence > $3 ORDER BY sequence LIMIT +$4";
    let rows = books
        .query(sql, params![books.data_id(), account, after, limit])
        .await?;
    let read = |mut row: Row| Ok((row.int()?, row.time()?, row.int()?));
    rows.into_iter().map(read).collect()
}

async fn read_balances(books: &mut Books, sql: &str) -> Result<Vec<AccountBalance>> {
    let read = |mut row: Row| {
        Ok(AccountBalance {
            name: row.text()?,
            currency: row.text()?,
            balance: row.int()?,
        })
    };
    let rows = books.query(sql, params![books.data_id()]).await?;
    let mut accounts = rows.into_iter().map(read).collect::<Result<Vec<_>>>()?;
    // Here, because the two databases order text differently.
    accounts.sort_by(|a, b| a.name.cmp(&b.name));
    Ok(accounts)
}

/// One posting, with both its sides.
#[derive(Debug, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct LedgerEntry {
    pub sequence: i64,
    /// The account that the money left.
    pub debit_account: String,
    /// The account that the money reached.
    pub credit_account: String,
    /// In minor units.
    pub amount: i64,
    pub currency: String,
    pub source_id: String,
    pub posted_at: Timestamp,
}

pub async fn entries(
    books: &mut Books,
    source_id: Option<String>,
    limit: Option<Limit>,
    cursor: Option<Cursor>,
) -> Result<Page<LedgerEntry>> {
    let range = PageRange::new("ledger_entries", limit, cursor)?;
    let of_source = if source_id.is_some() {
        "AND source_id = $4"
    } else {
        ""
    };
    let sql = format!(
        "SELECT sequence, debit_account, credit_account, amount, currency, source_id, posted_at \
         FROM ledger_entries WHERE business_id = $1 AND sequence < $2 {of_source} \
         ORDER BY sequence DESC LIMIT +$3"
    );
    let mut params = params![books.data_id(), range.before, range.rows_to_fetch()];
    params.extend(source_id.map(Into::into));
    let read = |mut row: Row| {
        let sequence = row.int()?;
        let entry = LedgerEntry {
            sequence,
            debit_account: row.text()?,
            credit_account: row.text()?,
            amount: row.int()?,
            currency: row.text()?,
            source_id: row.text()?,
            posted_at: row.time()?,
        };
        Ok((entry, sequence))
    };
    let rows = books.query(&sql, params).await?;
    Ok(range.fill(rows.into_iter().map(read).collect::<Result<_>>()?))
}
