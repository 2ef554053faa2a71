//! What PaymentIntents and SetupIntents share: their statuses, their card, and 3-D Secure.

use super::cards::payment_methods::{self, NOT_CARDS, OTHER_TYPES};
use super::cards::test_cards::Card;
use super::conventions::links;
use super::prelude::*;
use crate::engine::system;
use crate::primitives::id::base32;
use crate::primitives::string_enum;

string_enum! {
    pub enum Status { RequiresPaymentMethod, RequiresConfirmation, RequiresAction, RequiresCapture, Succeeded, Canceled }
}

string_enum! {
    /// An `Update` is one of what is paid, or how.
    pub enum Action { Update, Confirm, Authenticate, Capture, Cancel }
}

impl Status {
    fn allows(self) -> &'static [Action] {
        use Action::{Authenticate, Cancel, Capture, Confirm, Update};
        match self {
            Self::RequiresPaymentMethod | Self::RequiresConfirmation => &[Update, Confirm, Cancel],
            Self::RequiresAction => &[Update, Confirm, Authenticate, Cancel],
            Self::RequiresCapture => &[Capture, Cancel],
            Self::Succeeded | Self::Canceled => &[],
        }
    }

    pub fn of(intent: &Object) -> Result<Self> {
        Ok(serde_json::from_value(intent.at("status").clone())?)
    }
}

params! {
    pub NEW = [("confirm", Bool), ("on_behalf_of", CONNECT),
        ("automatic_payment_methods", Hash(&[("enabled!", Bool), ("allow_redirects", Word("always never"))]))];
    pub OWNER = [("customer description", Text), ("customer_account", CONNECT), ("metadata", Metadata)];
    pub CARD = [("payment_method", Text), ("payment_method_data", Hash(payment_methods::NEW))];
    /// Which cards are taken, and how.
    pub METHODS = [("payment_method_types allowed_payment_method_types excluded_payment_method_types", List(&Text)),
        ("payment_method_options", Hash(&[("card", Hash(CARD_OPTIONS)), (OTHER_TYPES, Ignored)])),
        ("payment_method_configuration", Ignored)];
    CARD_OPTIONS = [("request_three_d_secure", Word("any automatic challenge")), ("capture_method", Word("manual")),
        ("setup_future_usage", Word("none off_session on_session")), ("require_cvc_recollection", Bool),
        ("network request_extended_authorization request_incremental_authorization request_multicapture request_overcapture \
          setup_credential_usage statement_descriptor_suffix_kana statement_descriptor_suffix_kanji stored_credential_usage", Text),
        ("restrictions", Echoed), ("cvc_token installments mandate_options moto three_d_secure", Ignored)];
    pub CONFIRMATION = [("return_url", Url), ("mandate mandate_data radar_options use_stripe_sdk", Ignored),
        ("confirmation_token", Lacking("ConfirmationTokens"))];
    pub CLIENT_SECRET = [("client_secret", Text)];
}

/// The error says what the intent is now, so that a client that lost an answer can go on from it.
fn unexpected_state(intent: &Object, error: Error) -> Error {
    let error = error.member("code", format!("{}_unexpected_state", intent.kind.name));
    error.member(intent.kind.name, intent.show())
}

pub fn check(intent: &Object, action: Action) -> Result<()> {
    let status = Status::of(intent)?;
    if status.allows().contains(&action) {
        return Ok(());
    }
    let error = match (action, status) {
        (Action::Confirm, Status::Succeeded) => refusals::CONFIRMED.with(&[&intent.kind.title]),
        (Action::Capture, Status::Succeeded) => refusals::CAPTURED.with(&[]),
        _ => refusals::WRONG_STATUS.with(&[&action, &intent.kind.title, &status]),
    };
    Err(unexpected_state(intent, error))
}

/// A `client_secret` must be its own.
pub async fn check_secret(_: &mut Books, intent: &mut Object, input: &Value) -> Result<()> {
    let secret = input.text("client_secret");
    refusals::WRONG_SECRET.when(secret.is_some_and(|it| intent.at("client_secret") != it))
}

pub fn check_types(input: &Value) -> Result<()> {
    for param in ["payment_method_types", "allowed_payment_method_types"] {
        let mut types = input.items(param).iter().filter_map(Value::as_str);
        if input.has(param) && !types.clone().any(|it| it == "card") {
            return Err(errors::lacking(param, NOT_CARDS));
        } else if let Some(unknown) = types.find(|&it| it != "card" && !is_among(OTHER_TYPES, it)) {
            return Err(refusals::WRONG_TYPE.at(param, &[&param, &errors::quoted(unknown)]));
        }
    }
    Ok(())
}

/// A new one, with its event. It is not yet saved.
pub async fn new(books: &mut Books, kind: &'static Kind, input: &Value) -> Result<Object> {
    let is_early = |it: &&str| input.has(it) && input.at(it) != false && !input.is("confirm");
    if let Some(param) = "return_url off_session error_on_requires_action"
        .split(' ')
        .find(is_early)
    {
        return Err(refusals::NEEDS_CONFIRM.of(param));
    } else if input.is("automatic_payment_methods.enabled") {
        errors::not_both(input, "payment_method_types", "automatic_payment_methods")?;
    }
    let mut intent = Object::new(books, kind);
    let secret = format!("{}_secret_{}", intent.id, base32(system::entropy()));
    intent.set(json!({"client_secret": secret, "status": Status::RequiresPaymentMethod}));
    if !input.has("payment_method_types") && !input.has("confirmation_method") {
        intent.set(
            json!({"automatic_payment_methods": {"allow_redirects": "always", "enabled": true}}),
        );
    }
    change(books, &mut intent, input).await?;
    intent.emit(books, "created").map(|()| intent)
}

/// Applies the parameters to an open intent, and stores a new card that they bring.
pub async fn change(books: &mut Books, intent: &mut Object, input: &Value) -> Result<()> {
    check_types(input)?;
    errors::not_both(input, "payment_method", "payment_method_data")?;
    CUSTOMER.given(books, input).await?;
    intent.apply(input, "")?;
    if intent.has("amount") {
        money::check(intent, "amount", "amount")?;
    }
    if input.has("payment_method") || input.has("payment_method_data") {
        let mut method = match input.at("payment_method_data") {
            Value::Null => payment_methods::named(books, input).await?,
            data => payment_methods::build(books, data).await?,
        };
        choose(intent, &method)?;
        method.save(books)?;
    }
    let mut terms = "payment_method payment_method_data amount currency".split(' ');
    if terms.any(|it| input.get(it).is_some()) {
        let card = intent.text("payment_method");
        let status = card.map_or(Status::RequiresPaymentMethod, |_| {
            Status::RequiresConfirmation
        });
        intent.set(json!({"status": status, "next_action": null, "is_authenticated": false, last_error(intent): null}));
    }
    Ok(())
}

fn choose(intent: &mut Object, method: &Object) -> Result<()> {
    let owner = method.at("customer");
    refusals::SPENT.when(method.is("is_spent"))?;
    refusals::OF_ANOTHER.when(!owner.is_null() && owner != intent.at("customer"))?;
    intent.put("payment_method", method.id.as_str());
    Ok(())
}

/// The card to confirm with. A payment that has none takes its customer's default source.
pub async fn card(books: &mut Books, intent: &mut Object) -> Result<Object> {
    let customer = CUSTOMER.given(books, intent).await?;
    let payer = customer.as_ref().filter(|_| intent.has("amount"));
    let default = payer.and_then(|it| it.text("default_source"));
    let Some(id) = intent.text("payment_method").or(default) else {
        let error = refusals::NO_METHOD.with(&[&intent.kind.title]);
        return Err(unexpected_state(intent, error));
    };
    let method = PAYMENT_METHOD.load(books, id, "payment_method").await?;
    choose(intent, &method).map(|()| method)
}

/// Whether its card asks for 3-D Secure, and its buyer has not yet passed.
pub fn needs_buyer(intent: &Object, method: &Object, is_off_session: bool) -> bool {
    let request = intent.string("payment_method_options.card.request_three_d_secure");
    let (card, is_asked) = (Card::of(method), is_among("any challenge", request));
    !intent.is("is_authenticated")
        && card.challenges(is_off_session, method.is("is_set_up"), is_asked)
}

/// Makes it wait for its buyer at a page of ours.
pub fn require_action(books: &mut Books, intent: &mut Object, input: &Value) -> Result<()> {
    let url = links::page(books, intent.string("client_secret"));
    let next_action = match input.text("return_url") {
        Some(back) => {
            json!({"type": "redirect_to_url", "redirect_to_url": {"return_url": back, "url": url}})
        }
        None => {
            json!({"type": "use_stripe_sdk", "use_stripe_sdk": {"type": "three_d_secure_redirect", "stripe_js": url}})
        }
    };
    intent.set(json!({"status": Status::RequiresAction, "next_action": next_action, last_error(intent): null}));
    intent.put("return_url", input.text("return_url"));
    intent.save_as(books, "requires_action")
}

fn last_error(intent: &Object) -> &'static str {
    intent
        .int("amount")
        .map_or("last_setup_error", |_| "last_payment_error")
}

/// Makes it wait for another card, and returns the error with the intent in it.
pub fn fail(books: &mut Books, intent: &mut Object, card: &Object, error: Error) -> Result<Error> {
    let error = error.member("payment_method", card.show());
    let shown: Value = errors::SHAPE.answer(error.clone()).text().parse()?;
    intent.set(json!({
        "status": Status::RequiresPaymentMethod, "payment_method": null, "next_action": null,
        "is_authenticated": false, last_error(intent): shown.at("error"),
    }));
    let change = intent
        .int("amount")
        .map_or("setup_failed", |_| "payment_failed");
    intent.save_as(books, change)?;
    Ok(error.member(intent.kind.name, intent.show()))
}

/// For what its card is to be kept, if it is.
pub fn future_usage(intent: &Object) -> Option<&str> {
    let mut paths =
        "payment_method_options.card.setup_future_usage setup_future_usage usage".split(' ');
    paths
        .find_map(|it| intent.text(it))
        .filter(|&it| it != "none")
}

/// Saves a card that has just succeeded. One that is not kept, and has no customer, is used up.
pub fn finish_with(books: &mut Books, intent: &mut Object, method: &mut Object) -> Result<()> {
    intent.set(json!({"next_action": null, last_error(intent): null}));
    if future_usage(intent) == Some("off_session") {
        method.put("is_set_up", true);
    }
    match (future_usage(intent), intent.text("customer")) {
        (Some(_), Some(customer)) => return payment_methods::attach(books, method, customer),
        (None, _) if !method.has("customer") => method.put("is_spent", true),
        _ => {}
    }
    method.save(books)
}
