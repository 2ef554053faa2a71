//! `/v1/setup_intents`

use super::cards::payment_methods;
use super::conventions::params::entries;
use super::intents::{self, Action, CARD, CLIENT_SECRET, CONFIRMATION, METHODS, OWNER, Status};
use super::prelude::*;

params! {
    NEW = [("usage", Word("off_session on_session")), ("single_use", Ignored)];
    TREASURY = [("attach_to_self flow_directions", Lacking("Treasury"))];
    REASON = [("cancellation_reason", Word("abandoned duplicate requested_by_customer"))];
    FILTERS = [("customer payment_method", Text), ("customer_account", CONNECT), ("created", Range)];
}

#[rustfmt::skip]
pub fn operations() -> Vec<Operation> {
    let (kind, one) = (&SETUP_INTENT, "/v1/setup_intents/{setup_intent}");
    vec![
        post("stripe_create_setup_intent", kind.path).takes(&[NEW, OWNER, CARD, METHODS, intents::NEW, CONFIRMATION, TREASURY])
            .runs(kind, create).refuses(DECLINES).about("Create a SetupIntent, which saves a card for later payments."),
        get("stripe_list_setup_intents", kind.path).takes(&[FILTERS, TREASURY]).lists(kind).about("List SetupIntents."),
        get("stripe_get_setup_intent", one).takes(&[CLIENT_SECRET]).changes(kind, intents::check_secret).about("Get a SetupIntent."),
        post("stripe_update_setup_intent", one).takes(&[OWNER, CARD, METHODS, TREASURY]).changes(kind, update).refuses(DECLINES)
            .about("Update a SetupIntent."),
        post("stripe_confirm_setup_intent", "/v1/setup_intents/{setup_intent}/confirm").takes(&[CARD, METHODS, CONFIRMATION, CLIENT_SECRET])
            .runs(kind, confirm).refuses(DECLINES).about("Try the card, and attach it to the intent's customer."),
        post("stripe_cancel_setup_intent", "/v1/setup_intents/{setup_intent}/cancel").takes(&[REASON]).changes(kind, cancel)
            .about("Cancel a SetupIntent."),
    ]
}

/// Tries the card, saves both, and returns the error of a decline.
pub async fn attempt(books: &mut Books, intent: &mut Object, how: &Value) -> Result<Option<Error>> {
    let method = &mut intents::card(books, intent).await?;
    if let Some(decline) = payment_methods::verify(method, false) {
        return intents::fail(books, intent, method, decline.with(&[])).map(Some);
    } else if intents::needs_buyer(intent, method, false) {
        return intents::require_action(books, intent, how).map(|()| None);
    }
    intents::finish_with(books, intent, method)?;
    intent.set(json!({"status": Status::Succeeded}));
    intent.save_as(books, "succeeded").map(|()| None)
}

async fn create(books: &mut Books, input: &Value) -> Result<Reply> {
    let mut intent = intents::new(books, &SETUP_INTENT, input).await?;
    if !input.is("confirm") {
        return intent.save(books).map(|()| intent.into());
    }
    let decline = attempt(books, &mut intent, input).await?;
    Ok(Reply::of_attempt(&intent, decline))
}

async fn update(books: &mut Books, intent: &mut Object, input: &Value) -> Result<()> {
    if !entries(input).all(|it| is_among("setup_intent expand description metadata", it.0)) {
        intents::check(intent, Action::Update)?;
    }
    intents::change(books, intent, input).await?;
    intent.save(books)
}

async fn confirm(books: &mut Books, input: &Value) -> Result<Reply> {
    let intent = &mut SETUP_INTENT.named(books, input).await?;
    intents::check_secret(books, intent, input).await?;
    intents::check(intent, Action::Confirm)?;
    intents::change(books, intent, input).await?;
    let decline = attempt(books, intent, input).await?;
    Ok(Reply::of_attempt(intent, decline))
}

async fn cancel(books: &mut Books, intent: &mut Object, input: &Value) -> Result<()> {
    intents::check(intent, Action::Cancel)?;
    intent.apply(input, "")?;
    intent.set(json!({"status": Status::Canceled, "next_action": null}));
    intent.save_as(books, "canceled")
}
