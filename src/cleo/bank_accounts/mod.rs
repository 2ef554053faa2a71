//! `/v1/bank-accounts`, which Cleo has deprecated.

mod input;
mod model;

pub use model::BankAccount;

use self::input::{NewBankAccount, OneBankAccount};
use super::bank_details::{BankDetails, NewBankDetails};
use crate::engine::books::Books;
use crate::engine::records::Meta;
use crate::engine::records::page::{Page, PageQuery};
use crate::engine::requests::idempotency::KeyUse;
use crate::operation::Method::{Delete, Get, Post};
use crate::operation::{Created, NoContent, Operation};
use crate::primitives::error::Result;
use crate::primitives::text::Name;

pub fn operations() -> Vec<Operation> {
    let operations = [
        Operation::new("create_bank_account", Post, "/v1/bank-accounts", create)
            .about("Link a bank account of the business. Nothing stops a duplicate but a key.")
            .example(r#"{"name": "Savings", "routingNumber": "110000000", "accountNumber": "000123456789"}"#)
            .key(KeyUse::Optional),
        Operation::new("list_bank_accounts", Get, "/v1/bank-accounts", list)
            .about("List the business's bank accounts."),
        Operation::new("get_bank_account", Get, "/v1/bank-accounts/{bankAccountId}", get)
            .about("Get a bank account."),
        Operation::new("delete_bank_account", Delete, "/v1/bank-accounts/{bankAccountId}", delete)
            .about("Unlink a bank account. Money that is on its way still arrives.")
            .key(KeyUse::Optional),
    ];
    operations.map(Operation::deprecated).into()
}

pub fn link_first(books: &mut Books) -> Result<()> {
    let account = BankAccount {
        meta: Meta::new(books),
        name: Some(Name::given("Business checking")),
        details: BankDetails::ordinary(),
    };
    books.insert(&account)
}

async fn create(books: &mut Books, input: NewBankAccount) -> Result<Created<BankAccount>> {
    let details = NewBankDetails {
        routing_number: input.routing_number,
        account_number: input.account_number,
        account_type: input.account_type,
    };
    let account = BankAccount {
        meta: Meta::new(books),
        name: input.name,
        details: details.into(),
    };
    books.create(&account)?;
    Ok(Created::within("/v1/bank-accounts", account))
}

async fn list(books: &mut Books, query: PageQuery) -> Result<Page<BankAccount>> {
    books.page(query.by_time(), query.limit, query.cursor).await
}

async fn get(books: &mut Books, input: OneBankAccount) -> Result<BankAccount> {
    books.load(&input.bank_account_id).await
}

async fn delete(books: &mut Books, input: OneBankAccount) -> Result<NoContent> {
    let mut account = books.load(&input.bank_account_id).await?;
    account.meta.touch(books.now());
    books.delete(&account);
    books.emit(&account, "deleted")?;
    Ok(NoContent)
}

/// The one that a deposit or a withdrawal uses if it names none.
pub async fn default(books: &mut Books) -> Result<Option<BankAccount>> {
    books.oldest().await
}
