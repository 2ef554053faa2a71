//! A refusal in the words of the form that met it. The API's own speak of routes and keys.

use super::form::Form;
use super::view::widgets;
use crate::primitives::error::{Code, Detail, Error};

pub struct Refusal {
    /// The field that it belongs beside, as the form names it.
    pub field: Option<String>,
    pub words: String,
}

pub fn in_words(form: &Form, error: &Error) -> Vec<Refusal> {
    if let Some((field, words)) = of_state(form, error) {
        let field = form.field(field).map(|it| it.name.to_owned());
        return vec![Refusal { field, words }];
    }
    // Only the whole message says what stands in the way.
    if error.details.is_empty() || error.code == Code::InvalidState {
        let field = error.details.first().map(|it| it.field.clone());
        let words = plain(form, &error.message);
        return vec![Refusal { field, words }];
    }
    error.details.iter().map(|it| of_field(form, it)).collect()
}

/// For what the API refuses with a route to call: the field to blame, and what a person can do.
fn of_state(form: &Form, error: &Error) -> Option<(&'static str, String)> {
    let has_amount = form.field("amount").is_some() && !form.arguments.contains_key("payableId");
    let first_sentence = error.message.split(". ").next().unwrap_or_default();
    let (field, words) = match (error.code, error.code_name().as_str()) {
        (Code::InsufficientBalance | Code::InsufficientFunds, _) => {
            return Some(("amount", format!("{first_sentence}.")));
        }
        (Code::ContactNotPayable, _) if error.message.contains("archived") => (
            "contactId",
            "This contact is archived. Press Unarchive on its page first.",
        ),
        (Code::ContactNotPayable, _) => (
            "contactId",
            "This contact has no bank account. Press Change bank account on its page first.",
        ),
        (Code::ApprovalRequired, _) if has_amount => (
            "amount",
            "This much needs approval. Enter it under Payables, and pay it once it is approved.",
        ),
        (Code::ApprovalRequired, _) => ("", "This bill must be approved first."),
        (Code::SetupIncomplete, _) => (
            "",
            "This business is not verified. Change that under Settings.",
        ),
        (Code::PaymentsLocked, _) => (
            "",
            "This business's payments are locked. Change that under Settings.",
        ),
        (Code::PaymentInProgress, _) => ("", "This bill already has a payment on its way."),
        (Code::DuplicateContact, _) => ("email", "Another active contact has this email."),
        (Code::SetupRequired, _) => (
            "",
            "No bank account is linked. Link one under Bank accounts.",
        ),
        (_, "balance_insufficient") => (
            "amount",
            "This is more than is available. Press Until settled to make pending money available.",
        ),
        (Code::CardDeclined, _) => return Some(("payment_method", error.message.clone())),
        _ => return None,
    };
    Some((field, words.to_owned()))
}

fn of_field(form: &Form, Detail { field, message }: &Detail) -> Refusal {
    let (name, label) = match field.split_once('[') {
        Some(("lineItems", rest)) => of_line(form, rest),
        Some((list, _)) => (list.to_owned(), label_of(form, list)),
        None => (field.clone(), label_of(form, field)),
    };
    let words = match message.as_str() {
        // Stripe's are whole sentences.
        _ if message.starts_with(char::is_uppercase) => message.clone(),
        "is required" if name.ends_with("Id") || name.ends_with("_id") => "Choose one.".to_owned(),
        _ if message.contains("positive decimal string") => format!("{label} must be a sum such as 12.50."),
        _ if message.contains("minor units") => format!("{label} is too large."),
        _ if message.starts_with("matches no event") => {
            "No event has such a name. Leave this blank for all, or write a pattern such as payment.*".to_owned()
        }
        _ if name.ends_with(".quantity") => format!("{label} must be a number above zero, such as 2.5."),
        _ => format!("{label} {}.", plain(form, message)),
    };
    Refusal {
        field: Some(name),
        words,
    }
}

/// `rest` is like `0].unitPrice`.
fn of_line(form: &Form, rest: &str) -> (String, String) {
    let (index, member) = rest.split_once("].").unwrap_or_default();
    let place = index.parse().ok().and_then(|it| form.place_of_line(it));
    let label = match member {
        "description" => "Item".to_owned(),
        _ => widgets::label(member),
    };
    (
        format!("lineItems.{}.{member}", place.unwrap_or(index)),
        label,
    )
}

fn label_of(form: &Form, name: &str) -> String {
    form.field(name)
        .map_or_else(|| widgets::label(name), |it| it.label.to_owned())
}

/// Without the sentences that name a route, and with a field's or a status's name as words.
fn plain(form: &Form, message: &str) -> String {
    let is_for_people = |it: &&str| !it.contains(" /v1/") && !it.contains(" /_sandbox/");
    let kept: String = message
        .split_inclusive(". ")
        .filter(is_for_people)
        .collect();
    let kept = if kept.is_empty() {
        message
    } else {
        kept.trim_end()
    };
    let as_words = |(index, part): (usize, &str)| {
        let is_name = part.chars().all(|it| it.is_ascii_alphabetic() || it == '_');
        if index % 2 == 1 && is_name {
            label_of(form, part).to_lowercase()
        } else {
            part.to_owned()
        }
    };
    kept.split('`').enumerate().map(as_words).collect()
}
