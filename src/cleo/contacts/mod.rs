//! `/v1/contacts`

mod input;
mod model;
mod status;

pub use model::Contact;
pub use status::Status;

use serde_json::json;

use self::input::{ContactChanges, ContactQuery, NewContact, OneContact};
use self::status::Action;
use crate::engine::books::Books;
use crate::engine::records::page::Page;
use crate::engine::records::{Filters, Meta, Record};
use crate::engine::requests::idempotency::KeyUse;
use crate::operation::Method::{Get, Patch, Post};
use crate::operation::{Created, Operation};
use crate::primitives::error::{Code, Result};
use crate::primitives::id::Id;
use crate::primitives::text::Email;

pub fn operations() -> Vec<Operation> {
    vec![
        Operation::new("create_contact", Post, "/v1/contacts", create)
            .about("Create a contact. It can be paid once it has a bank account.")
            .example(r#"{"name": "Acme", "email": "ap@acme.example", "bankAccount": {"routingNumber": "110000000", "accountNumber": "000123456789"}}"#)
            .key(KeyUse::Optional)
            .refuses(&[Code::DuplicateContact]),
        Operation::new("list_contacts", Get, "/v1/contacts", list).about("List contacts."),
        Operation::new("get_contact", Get, "/v1/contacts/{contactId}", get).about("Get a contact."),
        Operation::new("update_contact", Patch, "/v1/contacts/{contactId}", update)
            .about("Update a contact. A field that is left out stays, and a null clears it.")
            .example(r#"{"name": "Acme Supplies"}"#)
            .key(KeyUse::Optional)
            .refuses(&[Code::DuplicateContact]),
        Operation::new("archive_contact", Post, "/v1/contacts/{contactId}/archive", archive)
            .about("Archive a contact. It cannot be paid until it is unarchived.")
            .key(KeyUse::Optional)
            .refuses(&[Code::InvalidState]),
        Operation::new("unarchive_contact", Post, "/v1/contacts/{contactId}/unarchive", unarchive)
            .about("Make an archived contact active again.")
            .key(KeyUse::Optional)
            .refuses(&[Code::InvalidState, Code::DuplicateContact]),
    ]
}

async fn create(books: &mut Books, input: NewContact) -> Result<Created<Contact>> {
    let contact = Contact {
        meta: Meta::new(books),
        external_id: input.external_id,
        status: Status::Active,
        name: input.name,
        email: input.email,
        bank_account: input.bank_account.map(Into::into),
    };
    check_not_duplicate(books, &contact).await?;
    books.create(&contact)?;
    Ok(Created::within("/v1/contacts", contact))
}

/// The contact of the API reference's examples, which a business gets when it first names it.
pub const EXAMPLE_ID: &str = "contact_example";
pub const EXAMPLE_NAME: &str = "Example Supplier";

/// The contact that a new payment, payable or invoice names.
pub async fn load_or_example(books: &mut Books, id: &Id<Contact>) -> Result<Contact> {
    match books.load(id).await {
        Err(missing) if missing.code == Code::NotFound && id.as_str() == EXAMPLE_ID => {}
        loaded => return loaded,
    }
    let account = json!({"routingNumber": "110000000", "accountNumber": "000123456789"});
    let example = serde_json::from_value(json!({"name": EXAMPLE_NAME, "bankAccount": account}))?;
    let chosen = books.chosen_id.replace(EXAMPLE_ID.to_owned());
    create(books, example).await?;
    books.chosen_id = chosen;
    books.load(id).await
}

async fn list(books: &mut Books, query: ContactQuery) -> Result<Page<Contact>> {
    let email = query.email.as_ref().map(Email::folded);
    let filters = query
        .by_time()
        .and_external_id(query.external_id.as_ref())
        .and_any("status", query.status)
        .and_any("email", email);
    books.page(filters, query.limit, query.cursor).await
}

async fn get(books: &mut Books, input: OneContact) -> Result<Contact> {
    books.load(&input.contact_id).await
}

async fn update(books: &mut Books, changes: ContactChanges) -> Result<Contact> {
    let mut contact = books.load(&changes.contact_id).await?;
    changes.name.apply(&mut contact.name);
    changes.external_id.apply(&mut contact.external_id);
    changes.email.apply(&mut contact.email);
    let earlier_account = contact.bank_account.clone();
    changes
        .bank_account
        .map(|new| new.map(Into::into))
        .apply(&mut contact.bank_account);
    check_not_duplicate(books, &contact).await?;
    books.revise(&mut contact, "updated")?;
    if contact.bank_account.is_some() && contact.bank_account != earlier_account {
        super::payables::note_new_bank_account(books, &contact);
    }
    Ok(contact)
}

async fn archive(books: &mut Books, input: OneContact) -> Result<Contact> {
    act(books, input, Action::Archive).await
}

async fn unarchive(books: &mut Books, input: OneContact) -> Result<Contact> {
    act(books, input, Action::Unarchive).await
}

async fn act(books: &mut Books, input: OneContact, action: Action) -> Result<Contact> {
    let mut contact = books.load(&input.contact_id).await?;
    let status = contact.status.after(action)?;
    contact.status = status;
    check_not_duplicate(books, &contact).await?;
    books.revise(&mut contact, status)?;
    Ok(contact)
}

async fn check_not_duplicate(books: &mut Books, contact: &Contact) -> Result<()> {
    let Some(email) = contact.claimed_email() else {
        return Ok(());
    };
    match books.newest::<Contact>(Filters::by("email", email)).await? {
        Some(other) if other.id() != contact.id() => {
            let problem = format!("belongs to the active contact {}", other.id());
            let message = format!("This email {problem}. Use that contact, or archive it first.");
            Err(Code::DuplicateContact
                .because(message)
                .detail("email", problem))
        }
        _ => Ok(()),
    }
}
