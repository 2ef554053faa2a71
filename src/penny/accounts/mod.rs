//! `/accounts`

mod input;
mod model;

pub use model::{Account, AccountWithBalances};

use self::input::{AccountChanges, AccountQuery, NewAccount, OneAccount};
use super::conventions::{self, List, Revision};
use crate::engine::books::Books;
use crate::engine::ledger::{self, Posting};
use crate::operation::Method::{Get, Patch, Post};
use crate::operation::{Created, Operation};
use crate::primitives::error::{Code, Error, Result};
use crate::primitives::id::Id;
use crate::primitives::money::{Amount, Currency};
use crate::primitives::text::Name;

/// The two ids in Penny's published example, which therefore runs against any new business.
pub const OPERATING: &str = "account_019379d9-a170-796b-867a-a17096b67a21";
pub const RESERVE: &str = "account_019379d9-b2c4-7d1e-9f0a-3c5e7a9b1d20";

/// What Operating starts with: 10000.00.
const OPENING_CENTS: i64 = 1_000_000;

pub fn operations() -> Vec<Operation> {
    vec![
        Operation::new("penny_create_account", Post, "/accounts", create)
            .about("Open an empty account in any ISO 4217 currency. It ignores an idempotency key, so a retry opens another.")
            .example(r#"{"name": "Tokyo office", "currency": "JPY"}"#),
        Operation::new("penny_list_accounts", Get, "/accounts", list).about("List accounts, with their balances."),
        Operation::new("penny_get_account", Get, "/accounts/{account_id}", get)
            .about("Get an account, with its balances."),
        Operation::new("penny_update_account", Patch, "/accounts/{account_id}", update)
            .about("Rename an account.")
            .example(r#"{"name": "Payroll", "version": 1}"#)
            .refuses(&[Code::VersionConflict]),
    ]
}

/// Opens a new business's two accounts.
pub async fn open(books: &mut Books) -> Result<()> {
    let [operating, reserve] =
        [(OPERATING, "Operating"), (RESERVE, "Reserve")].map(|(id, name)| Account {
            account_id: Id::new(id),
            name: Name::given(name),
            currency: Currency::USD,
            revision: Revision::first(books.now()),
        });
    let opening = Posting {
        from: operating.outside(),
        to: operating.available(),
        amount: Amount::new(OPENING_CENTS).map_err(Error::internal)?,
        source: OPERATING,
    };
    ledger::post(books, opening).await?;
    books.insert(&operating)?;
    books.insert(&reserve)
}

async fn create(books: &mut Books, input: NewAccount) -> Result<Created<AccountWithBalances>> {
    let account = Account {
        account_id: books.new_id(),
        name: input.name,
        currency: input.currency,
        revision: Revision::first(books.now()),
    };
    let shown = account.clone().with_balances(books).await?;
    books.insert(&account)?;
    Ok(Created::within("/accounts", account).map(|_| shown))
}

async fn list(books: &mut Books, query: AccountQuery) -> Result<List<AccountWithBalances>> {
    let accounts =
        conventions::list::<Account>(books, query.by_time(), query.limit, query.start_key).await?;
    let mut data = Vec::new();
    for account in accounts.data {
        data.push(account.with_balances(books).await?);
    }
    Ok(List {
        data,
        next_start_key: accounts.next_start_key,
    })
}

async fn get(books: &mut Books, input: OneAccount) -> Result<AccountWithBalances> {
    books
        .load(&input.account_id)
        .await?
        .with_balances(books)
        .await
}

async fn update(books: &mut Books, changes: AccountChanges) -> Result<AccountWithBalances> {
    let mut account = books.load(&changes.account_id).await?;
    account.revision.check(changes.version)?;
    changes.name.apply(&mut account.name);
    account.revision.touch(books.now());
    books.update(&account)?;
    account.with_balances(books).await
}
