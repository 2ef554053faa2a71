//! The names of the records that a page refers to by id.

use std::collections::{BTreeSet, HashMap};

use serde_json::{Value, json};

use super::collections;
use super::view::json::Members;
use super::view::widgets;
use super::viewer::Viewer;
use crate::cleo::contacts::Contact;
use crate::engine::books::Books;
use crate::engine::webhooks::endpoint::Endpoint;
use crate::penny::accounts::Account;
use crate::primitives::error::Result;
use crate::primitives::id::{Id, Kind};
use crate::primitives::text::Name;
use crate::stripe::Object;

/// The fields that hold the id of something that has a name.
const REFERENCES: [&str; 7] = [
    "contactId",
    "account_id",
    "endpointId",
    "customer",
    "_customer",
    "product",
    "invoice_settings.default_payment_method",
];

#[derive(Default)]
pub struct Names(HashMap<String, String>);

impl Names {
    pub async fn in_resources(viewer: &Viewer<'_>, resources: &[Value]) -> Result<Self> {
        let ids = resources
            .iter()
            .flat_map(|it| REFERENCES.map(|field| it.text(field)));
        Self::of(viewer, ids.map(str::to_owned).collect()).await
    }

    pub async fn of(viewer: &Viewer<'_>, ids: BTreeSet<String>) -> Result<Self> {
        let read = async |books: &mut Books| {
            let mut names = HashMap::new();
            for id in ids {
                names.extend(name_of(books, &id).await?.map(|name| (id, name)));
            }
            Ok(Self(names))
        };
        viewer.tenant.with_books(read).await
    }

    pub fn get(&self, id: &str) -> Option<&str> {
        self.0.get(id).map(String::as_str)
    }
}

async fn name_of(books: &mut Books, id: &str) -> Result<Option<String>> {
    let kind = collections::of_id(id).map(|collection| collection.kind);
    let text = |name: Name| name.as_str().to_owned();
    Ok(match kind {
        Some(Contact::NAME) => (books.find::<Contact>(&Id::new(id)).await?).map(|it| text(it.name)),
        Some(Account::NAME) => (books.find::<Account>(&Id::new(id)).await?).map(|it| text(it.name)),
        Some(Endpoint::NAME) => {
            (books.find::<Endpoint>(&Id::new(id)).await?).map(|it| it.shown.url.into())
        }
        Some("cus" | "prod" | "pm") => {
            let object = json!(books.find::<Object>(&Id::new(id)).await?);
            let name = object.first_of("name|email").as_str().map(str::to_owned);
            name.or(card_name(object.member("card")))
        }
        _ => None,
    })
}

/// Such as `Visa •••• 4242`.
pub fn card_name(card: &Value) -> Option<String> {
    let last4 = card.member("last4").as_str()?;
    Some(format!(
        "{} •••• {last4}",
        widgets::label(card.text("brand"))
    ))
}
