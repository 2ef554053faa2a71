//! `/v1/account`: the key's own account. Libraries ask for it to check a key, or to file what they sync.

use super::prelude::*;

/// The same for every business, so that a fork or a snapshot keeps it.
pub const ID: &str = "acct_playmoney";

#[rustfmt::skip]
pub fn operations() -> Vec<Operation> {
    vec![
        get("stripe_get_own_account", "/v1/account").runs(None, own).about("Get the key's own account."),
        get("stripe_get_account", "/v1/accounts/{account}").runs(None, named).about("Get the key's own account by its id."),
        get("stripe_list_accounts", "/v1/accounts").takes(&[CREATED]).paged().runs(None, connected)
            .about("List connected accounts. There are never any."),
    ]
}

async fn own(books: &mut Books, _: &Value) -> Result<Value> {
    let name = &books.business.settings.name;
    Ok(json!({
        "id": ID, "object": "account", "type": "standard", "country": "US", "default_currency": "usd",
        "charges_enabled": true, "payouts_enabled": true, "details_submitted": true, "email": null,
        "business_profile": {"name": name},
        "settings": {"branding": {"icon": null, "logo": null}, "dashboard": {"display_name": name}},
    }))
}

async fn named(books: &mut Books, input: &Value) -> Result<Value> {
    match input.string("account") {
        ID => own(books, input).await,
        other => Err(errors::no_such("account", "account", other)),
    }
}

async fn connected(_: &mut Books, _: &Value) -> Result<Value> {
    Ok(json!({"object": "list", "data": [], "has_more": false, "url": "/v1/accounts"}))
}
