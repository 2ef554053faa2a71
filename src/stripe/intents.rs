//! What PaymentIntents and SetupIntents share: their statuses, their card, and 3-D Secure.

use serde_json::{Value, json};

use super::cards::payment_methods::{self, NOT_CARDS, OTHER_TYPES};
use super::cards::test_cards::Card;
use super::conventions::params::Shape::{
    Address, Bool, Echoed, Hash, Ignored, List, Missing, Text, Word,
};
use super::conventions::params::{CONNECT, Params, is_among};
use super::conventions::{errors, links};
use super::objects::kinds::{CUSTOMER, Kind, PAYMENT_INTENT, PAYMENT_METHOD};
use super::objects::{Members, Object};
use crate::engine::books::Books;
use crate::engine::system;
use crate::primitives::error::{Error, Result};
use crate::primitives::id::base32;
use crate::primitives::string_enum;

string_enum! {
    pub enum Status { RequiresPaymentMethod, RequiresConfirmation, RequiresAction, RequiresCapture, Succeeded, Canceled }
}

#[derive(Clone, Copy, strum::Display)]
#[strum(serialize_all = "snake_case")]
pub enum Action {
    /// Change what is paid, or how.
    Update,
    Confirm,
    Authenticate,
    Capture,
    Cancel,
}

impl Status {
    fn allows(self, action: Action) -> bool {
        use Action::{Authenticate, Cancel, Capture, Confirm, Update};
        match self {
            Self::RequiresPaymentMethod | Self::RequiresConfirmation => {
                matches!(action, Update | Confirm | Cancel)
            }
            Self::RequiresAction => matches!(action, Update | Confirm | Authenticate | Cancel),
            Self::RequiresCapture => matches!(action, Capture | Cancel),
            Self::Succeeded | Self::Canceled => false,
        }
    }

    pub fn of(intent: &Object) -> Result<Self> {
        Ok(serde_json::from_value(intent.at("status").clone())?)
    }
}

/// What can change an intent's card, whenever it is open.
#[rustfmt::skip]
pub const CARD: Params = &[
    ("payment_method", Text), ("payment_method_data", Hash(payment_methods::NEW)),
    ("payment_method_types allowed_payment_method_types excluded_payment_method_types", List(&Text)),
    ("payment_method_options", CARD_OPTIONS), ("payment_method_configuration", Ignored),
];
#[rustfmt::skip]
pub const CARD_OPTIONS: super::conventions::params::Shape = Hash(&[
    ("card", Hash(&[
        ("request_three_d_secure", Word("any automatic challenge")), ("capture_method", Word("manual")),
        ("setup_future_usage", Word("none off_session on_session")), ("require_cvc_recollection", Bool),
        ("network request_extended_authorization request_incremental_authorization request_multicapture request_overcapture \
          setup_credential_usage statement_descriptor_suffix_kana statement_descriptor_suffix_kanji stored_credential_usage", Text),
        ("installments mandate_options restrictions", Echoed), ("cvc_token moto three_d_secure", Ignored),
    ])),
    (OTHER_TYPES, Ignored),
]);
#[rustfmt::skip]
pub const CONFIRMATION: Params = &[
    ("return_url", Address), ("mandate mandate_data radar_options use_stripe_sdk", Ignored),
    ("confirmation_token", Missing("ConfirmationTokens")),
];
#[rustfmt::skip]
pub const NEW: Params = &[
    ("confirm", Bool), ("on_behalf_of", CONNECT),
    ("automatic_payment_methods", Hash(&[("enabled!", Bool), ("allow_redirects", Word("always never"))])),
];
pub const OWNER: Params = &[
    ("customer description", Text),
    ("customer_account", CONNECT),
];
pub const CLIENT_SECRET: Params = &[("client_secret", Text)];

/// The error says what the intent is now, so that a client that lost an answer can go on from it.
pub fn unexpected_state(intent: &Object, message: String) -> Error {
    let error =
        errors::refused(message).member("code", format!("{}_unexpected_state", intent.kind.name));
    error.member(intent.kind.name, intent.show())
}

pub fn check(intent: &Object, action: Action) -> Result<()> {
    let status = Status::of(intent)?;
    if status.allows(action) {
        return Ok(());
    }
    let title = intent.kind.title.replace(' ', "");
    Err(unexpected_state(
        intent,
        format!("You cannot {action} this {title} because it has a status of {status}."),
    ))
}

pub fn check_types(input: &Value) -> Result<()> {
    for param in ["payment_method_types", "allowed_payment_method_types"] {
        let types = input.items(param).iter().filter_map(Value::as_str);
        if let Some(unknown) = types
            .clone()
            .find(|&it| it != "card" && !is_among(OTHER_TYPES, it))
        {
            return Err(errors::invalid(
                param,
                format!(
                    "The payment method type \"{}\" is invalid.",
                    errors::quoted(unknown)
                ),
            ));
        } else if input.has(param) && !types.clone().any(|it| it == "card") {
            return Err(errors::missing(param, NOT_CARDS));
        }
    }
    Ok(())
}

pub fn new(books: &mut Books, kind: &'static Kind, input: &Value) -> Result<Object> {
    let needs_confirm = ["return_url", "off_session", "error_on_requires_action"];
    if let Some(param) = needs_confirm
        .into_iter()
        .find(|it| input.has(it) && input.at(it) != false && !input.is("confirm"))
    {
        return Err(errors::invalid(
            param,
            format!("The parameter `{param}` cannot be passed unless `confirm` is set to true."),
        ));
    }
    if input.is("automatic_payment_methods.enabled") && input.has("payment_method_types") {
        let message = "You may only specify one of these parameters: automatic_payment_methods, payment_method_types.";
        return Err(errors::invalid("automatic_payment_methods", message));
    }
    let mut intent = Object::new(books, kind);
    let secret = format!("{}_secret_{}", intent.id, base32(system::entropy()));
    intent.set(json!({"client_secret": secret, "status": Status::RequiresPaymentMethod}));
    if !input.has("payment_method_types") && !input.has("confirmation_method") {
        intent.put(
            "automatic_payment_methods",
            json!({"allow_redirects": "always", "enabled": true}),
        );
    }
    Ok(intent)
}

/// The intent in the path. A `client_secret` must be its own.
pub async fn named(books: &mut Books, kind: &'static Kind, input: &Value) -> Result<Object> {
    let intent = Object::named(books, kind, input).await?;
    if input.has("client_secret") && input.at("client_secret") != intent.at("client_secret") {
        let error = errors::invalid(
            "client_secret",
            "The client_secret provided does not match the one of this intent.",
        );
        return Err(error.member("code", format!("{}_invalid_parameter", kind.name)));
    }
    Ok(intent)
}

/// Applies the parameters to an open intent, and returns a card that they name, which is not yet saved.
pub async fn change(
    books: &mut Books,
    intent: &mut Object,
    input: &Value,
) -> Result<Option<Object>> {
    check_types(input)?;
    Object::given(books, &CUSTOMER, input, "customer").await?;
    intent.apply(input, "")?;
    let method = match (
        input.text("payment_method"),
        input.has("payment_method_data"),
    ) {
        (Some(_), true) => {
            let message = "You may only specify one of these parameters: payment_method, payment_method_data.";
            return Err(errors::invalid("payment_method_data", message));
        }
        (Some(id), false) => Some(payment_methods::find(books, id, "payment_method").await?),
        (None, true) => Some(
            payment_methods::build(
                books,
                input.at("payment_method_data"),
                "payment_method_data[card]",
            )
            .await?,
        ),
        (None, false) => None,
    };
    if let Some(method) = &method {
        check_usable(intent, method)?;
        intent.put("payment_method", method.id.as_str());
    }
    if [
        "payment_method",
        "payment_method_data",
        "amount",
        "currency",
    ]
    .iter()
    .any(|it| input.get(it).is_some())
    {
        let status = if intent.has("payment_method") {
            Status::RequiresConfirmation
        } else {
            Status::RequiresPaymentMethod
        };
        intent.set(json!({"status": status, "next_action": null, "is_authenticated": false, last_error(intent): null}));
    }
    Ok(method)
}

fn check_usable(intent: &Object, method: &Object) -> Result<()> {
    payment_methods::check_unspent(method).map_err(|it| errors::about("payment_method", it))?;
    match method
        .text("customer")
        .filter(|&it| intent.text("customer") != Some(it))
    {
        Some(owner) => {
            let message = format!(
                "The PaymentMethod {} belongs to the Customer {owner}. Pass that one as `customer`.",
                method.id
            );
            Err(errors::about("payment_method", errors::refused(message)))
        }
        None => Ok(()),
    }
}

/// The card to confirm with: the one that was just named, or else the intent's own.
pub async fn card_to_confirm(
    books: &mut Books,
    intent: &mut Object,
    named: Option<Object>,
) -> Result<Object> {
    if let Some(method) = named {
        return Ok(method);
    }
    let customer = Object::given(books, &CUSTOMER, intent, "customer").await?;
    let default = customer
        .as_ref()
        .filter(|_| intent.kind.name == PAYMENT_INTENT.name)
        .and_then(|it| it.text("default_source"));
    let Some(id) = intent.text("payment_method").or(default) else {
        let title = intent.kind.title.replace(' ', "");
        return Err(unexpected_state(
            intent,
            format!("You cannot confirm this {title} because it's missing a payment method."),
        ));
    };
    let method = Object::load(books, &PAYMENT_METHOD, id, "payment_method").await?;
    check_usable(intent, &method)?;
    intent.put("payment_method", method.id.as_str());
    Ok(method)
}

pub fn needs_authentication(intent: &Object, method: &Object, is_off_session: bool) -> bool {
    let is_asked_for = intent
        .text("payment_method_options.card.request_three_d_secure")
        .is_some_and(|it| it != "automatic");
    !intent.is("is_authenticated")
        && Card::of(method).needs_authentication(
            is_off_session,
            method.is("is_set_up"),
            is_asked_for,
        )
}

/// Makes it wait for its buyer at a page of ours.
pub fn require_action(
    books: &mut Books,
    intent: &mut Object,
    return_url: Option<&str>,
) -> Result<()> {
    let url = links::page(books, intent.text("client_secret").unwrap_or_default());
    let next_action = match return_url {
        Some(back) => {
            json!({"type": "redirect_to_url", "redirect_to_url": {"return_url": back, "url": url}})
        }
        None => {
            json!({"type": "use_stripe_sdk", "use_stripe_sdk": {"type": "three_d_secure_redirect", "stripe_js": url}})
        }
    };
    intent.set(json!({"status": Status::RequiresAction, "next_action": next_action, "return_url": return_url, last_error(intent): null}));
    intent.save_as(books, "requires_action")
}

fn is_payment(intent: &Object) -> bool {
    intent.kind.name == PAYMENT_INTENT.name
}

pub fn last_error(intent: &Object) -> &'static str {
    if is_payment(intent) {
        "last_payment_error"
    } else {
        "last_setup_error"
    }
}

/// Makes it wait for another card, and returns the error with the intent in it.
pub fn fail(
    books: &mut Books,
    intent: &mut Object,
    method: &Object,
    error: Error,
) -> Result<Error> {
    let error = error.member("payment_method", method.show());
    intent.set(json!({
        "status": Status::RequiresPaymentMethod, "payment_method": null, "next_action": null,
        "is_authenticated": false, last_error(intent): errors::as_member(&error),
    }));
    intent.save_as(
        books,
        if is_payment(intent) {
            "payment_failed"
        } else {
            "setup_failed"
        },
    )?;
    Ok(error.member(intent.kind.name, intent.show()))
}

/// Saves a card that has just succeeded. One that is not kept, and has no customer, is used up.
pub fn finish_with(
    books: &mut Books,
    intent: &Object,
    method: &mut Object,
    future_usage: Option<&str>,
) -> Result<()> {
    if future_usage == Some("off_session") {
        method.put("is_set_up", true);
    }
    match (future_usage, intent.text("customer")) {
        (Some(_), Some(customer)) => return payment_methods::attach(books, method, customer),
        (None, _) if !method.has("customer") => method.put("is_spent", true),
        _ => {}
    }
    method.save(books)
}
