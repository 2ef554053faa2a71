//! `/v1/setup_intents`

use serde_json::{Value, json};

use super::cards::payment_methods;
use super::cards::test_cards::Card;
use super::conventions::lists::CREATED;
use super::conventions::params::Shape::{self, Ignored, Missing, Text, Word};
use super::conventions::params::{CONNECT, METADATA, Params, is_among};
use super::conventions::route::{DECLINES, Reply, get, post};
use super::intents::{self, Action, CARD, CLIENT_SECRET, CONFIRMATION, OWNER, Status};
use super::objects::kinds::SETUP_INTENT as KIND;
use super::objects::{Members, Object};
use crate::engine::books::Books;
use crate::operation::Operation;
use crate::primitives::error::{Error, Result};

const NEW: Params = &[
    ("usage", Word("off_session on_session")),
    ("single_use", Ignored),
];
const TREASURY: Params = &[("attach_to_self flow_directions", Missing("Treasury"))];
const FILTERS: Params = &[
    ("customer payment_method", Text),
    ("customer_account", CONNECT),
];
const REASON: Shape = Word("abandoned duplicate requested_by_customer");

#[rustfmt::skip]
pub fn operations() -> Vec<Operation> {
    const ONE: &str = "/v1/setup_intents/{setup_intent}";
    vec![
        post("stripe_create_setup_intent", KIND.path).takes(&[NEW, OWNER, CARD, intents::NEW, CONFIRMATION, TREASURY, METADATA]).runs(&KIND, create)
            .about("Create a SetupIntent, which saves a card for later payments.").refuses(DECLINES),
        get("stripe_list_setup_intents", KIND.path).takes(&[FILTERS, TREASURY, CREATED]).lists(&KIND).about("List SetupIntents."),
        get("stripe_get_setup_intent", ONE).takes(&[CLIENT_SECRET]).runs(&KIND, read).about("Get a SetupIntent."),
        post("stripe_update_setup_intent", ONE).takes(&[OWNER, CARD, TREASURY, METADATA]).runs(&KIND, update)
            .about("Update a SetupIntent.").refuses(DECLINES),
        post("stripe_confirm_setup_intent", "/v1/setup_intents/{setup_intent}/confirm").takes(&[CARD, CONFIRMATION, CLIENT_SECRET]).runs(&KIND, confirm)
            .about("Try the card, and attach it to the intent's customer.").refuses(DECLINES),
        post("stripe_cancel_setup_intent", "/v1/setup_intents/{setup_intent}/cancel").takes(&[&[("cancellation_reason", REASON)]]).runs(&KIND, cancel)
            .about("Cancel a SetupIntent."),
    ]
}

/// Tries the card, saves both, and returns the error of a decline.
pub async fn attempt(
    books: &mut Books,
    intent: &mut Object,
    method: Option<Object>,
    input: &Value,
) -> Result<Option<Error>> {
    let mut method = intents::card_to_confirm(books, intent, method).await?;
    payment_methods::verify(&mut method)?;
    if let Some(decline) = Card::of(&method).decline_when_saved() {
        method.save(books)?;
        return intents::fail(books, intent, &method, decline.error()).map(Some);
    }
    if intents::needs_authentication(intent, &method, false) {
        method.save(books)?;
        return intents::require_action(books, intent, input.text("return_url")).map(|()| None);
    }
    intents::finish_with(books, intent, &mut method, intent.text("usage"))?;
    intent.set(json!({"status": Status::Succeeded, "next_action": null, "last_setup_error": null}));
    intent.save_as(books, "succeeded").map(|()| None)
}

async fn create(books: &mut Books, input: &Value) -> Result<Reply> {
    let mut intent = intents::new(books, &KIND, input)?;
    let mut method = intents::change(books, &mut intent, input).await?;
    intent.emit(books, "created")?;
    let mut decline = None;
    if input.is("confirm") {
        decline = attempt(books, &mut intent, method, input).await?;
    } else {
        method
            .iter_mut()
            .chain([&mut intent])
            .try_for_each(|it| it.save(books))?;
    }
    Ok(Reply::of_attempt(&intent, decline))
}

async fn read(books: &mut Books, input: &Value) -> Result<Object> {
    intents::named(books, &KIND, input).await
}

async fn update(books: &mut Books, input: &Value) -> Result<Object> {
    let mut intent = read(books, input).await?;
    let mut given = input.as_object().into_iter().flatten();
    if given.any(|(name, _)| !is_among("setup_intent expand description metadata", name)) {
        intents::check(&intent, Action::Update)?;
    }
    let mut method = intents::change(books, &mut intent, input).await?;
    method
        .iter_mut()
        .chain([&mut intent])
        .try_for_each(|it| it.save(books))?;
    Ok(intent)
}

async fn confirm(books: &mut Books, input: &Value) -> Result<Reply> {
    let mut intent = read(books, input).await?;
    intents::check(&intent, Action::Confirm)?;
    let method = intents::change(books, &mut intent, input).await?;
    let decline = attempt(books, &mut intent, method, input).await?;
    Ok(Reply::of_attempt(&intent, decline))
}

async fn cancel(books: &mut Books, input: &Value) -> Result<Object> {
    let mut intent = read(books, input).await?;
    intents::check(&intent, Action::Cancel)?;
    intent.set(json!({"status": Status::Canceled, "cancellation_reason": input.at("cancellation_reason"), "next_action": null}));
    intent.save_as(books, "canceled")?;
    Ok(intent)
}
