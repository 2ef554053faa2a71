//! A business's settings, tokens, forks and end.

use std::num::NonZeroU32;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::engine::access::token;
use crate::engine::books::Books;
use crate::engine::business::{BusinessId, Feature, Settings};
use crate::engine::lifecycle::directory;
use crate::operation::{Context, Created, Method, NoContent, Nothing, Operation, Patch};
use crate::primitives::error::{Code, Result};
use crate::primitives::money::Cents;
use crate::primitives::number::Seconds;
use crate::primitives::text::Name;

const PATH: &str = "/_sandbox/business";

pub fn operations() -> Vec<Operation> {
    use Method::{Delete, Get, Patch, Post};
    vec![
        Operation::new("sandbox_get_business", Get, PATH, get).about("Get the business's settings."),
        Operation::new("sandbox_update_business", Patch, PATH, update)
            .about("Change the business's settings. They cause, and cure, the state refusals and the rate limit.")
            .example(r#"{"approvalThreshold": 100000}"#),
        Operation::new("sandbox_delete_business", Delete, PATH, delete)
            .about("Delete the business, with its data and its tokens."),
        Operation::new("sandbox_create_token", Post, "/_sandbox/tokens", create_token)
            .about("Give this business another token.")
            .refuses(&[Code::InvalidState]),
        Operation::staged("sandbox_fork_business", Post, "/_sandbox/forks", fork)
            .about("Open a new business as a copy of this one, and get its token. Its journal is empty, and no hold or waiting webhook is copied.")
            .refuses(&[Code::InvalidState]),
        Operation::new("sandbox_create_business", Post, "/_sandbox/businesses", create)
            .about("Open a business on a hosted server. It takes the admin token.")
            .example(r#"{"name": "Checkout team"}"#)
            .for_admin(),
    ]
}

#[derive(Serialize, JsonSchema)]
#[schemars(rename = "Business")]
pub struct BusinessView {
    id: String,
    #[serde(flatten)]
    settings: Settings,
}

#[derive(Clone, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Changes {
    #[serde(default)]
    name: Patch<Name>,
    #[serde(default)]
    verified: Patch<bool>,
    #[serde(default)]
    payments_locked: Patch<bool>,
    #[serde(default)]
    disabled_features: Patch<Option<Vec<Feature>>>,
    #[serde(default)]
    approval_threshold: Patch<Option<Cents>>,
    /// Whether a change of a contact's bank account sends its approved payables back for approval.
    #[serde(default)]
    reapprove_on_bank_change: Patch<bool>,
    /// Vendor requests a second.
    #[serde(default)]
    rate_limit: Patch<Option<NonZeroU32>>,
    /// For how many seconds, on the business's clock, something new stays out of the vendors' lists.
    #[serde(default)]
    list_lag: Patch<Option<Seconds>>,
}

impl Changes {
    pub fn apply(self, books: &mut Books) {
        let settings = &mut books.business.settings;
        self.name.apply(&mut settings.name);
        self.verified.apply(&mut settings.verified);
        self.payments_locked.apply(&mut settings.payments_locked);
        self.approval_threshold
            .apply(&mut settings.approval_threshold);
        self.reapprove_on_bank_change
            .apply(&mut settings.reapprove_on_bank_change);
        self.rate_limit.apply(&mut settings.rate_limit);
        self.list_lag
            .map(Option::unwrap_or_default)
            .apply(&mut settings.list_lag);
        let each_once = |listed: Option<Vec<Feature>>| {
            let all = <Feature as strum::VariantArray>::VARIANTS.iter().copied();
            all.filter(|feature| listed.iter().flatten().any(|it| it == feature))
                .collect()
        };
        self.disabled_features
            .map(each_once)
            .apply(&mut settings.disabled_features);
        books.business.rate_window = None;
    }
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct NewBusiness {
    name: Option<Name>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct NewToken {
    /// One that has not been used. The default is a random one.
    token: Option<String>,
}

#[derive(Serialize, JsonSchema)]
struct IssuedToken {
    /// The business's id.
    id: String,
    /// It is not shown again.
    token: String,
}

pub fn show(books: &Books) -> BusinessView {
    BusinessView {
        id: books.id.to_string(),
        settings: books.business.settings.clone(),
    }
}

async fn get(books: &mut Books, _: Nothing) -> Result<BusinessView> {
    Ok(show(books))
}

async fn update(books: &mut Books, changes: Changes) -> Result<BusinessView> {
    changes.apply(books);
    Ok(show(books))
}

async fn delete(books: &mut Books, _: Nothing) -> Result<NoContent> {
    books.delete_business();
    Ok(NoContent)
}

async fn create_token(books: &mut Books, input: NewToken) -> Result<Created<IssuedToken>> {
    let token = input.token.unwrap_or_else(token::new_secret);
    directory::add_token(books, books.id, &token).await?;
    Ok(issued(books.id, token))
}

async fn fork(context: &Context, input: NewToken) -> Result<Created<IssuedToken>> {
    // A token of the caller's kind, or the copy would not answer the same routes.
    let prefix = context
        .dialect_of_token
        .and_then(|it| it.token_prefixes.first());
    let new = || prefix.map_or_else(token::new_secret, |it| token::new_secret_after(it));
    let token = input.token.unwrap_or_else(new);
    let rewrites = |original, copy| context.catalog.link_rewrites(original, copy);
    let id = context.tenant.fork(&token, rewrites).await?;
    Ok(issued(id, token))
}

fn issued(business: BusinessId, token: String) -> Created<IssuedToken> {
    let id = business.to_string();
    Created {
        location: PATH.to_owned(),
        body: IssuedToken { id, token },
    }
}

async fn create(books: &mut Books, input: NewBusiness) -> Result<Created<IssuedToken>> {
    if let Some(name) = input.name {
        books.business.settings.name = name;
    }
    create_token(books, NewToken { token: None }).await
}
