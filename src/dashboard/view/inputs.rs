//! The fields of a panel. `form.rs` reads what they send.

use maud::{Markup, html};
use rust_decimal::Decimal;
use serde_json::Value;

use super::fields;
use super::json::Members;
use super::picker::Picker;
use crate::dashboard::offers::{Field, Input};
use crate::dashboard::viewer::Viewer;
use crate::primitives::error::Result;
use crate::primitives::money::Currency;

/// How many lines a new invoice starts with. The script adds more.
const NEW_LINES: usize = 3;

/// `resource` is what the form is about. In an edit, its values fill the field in.
pub async fn draw(
    viewer: &Viewer<'_>,
    field: &Field,
    resource: &Value,
    is_edit: bool,
) -> Result<Markup> {
    let Field {
        label, name, hint, ..
    } = *field;
    let edited = if is_edit { resource } else { &Value::Null };
    let (value, as_text) = (edited.member(name), format!("text:{name}"));
    // A resource has line items to edit, or else an amount.
    let has_lines = !edited.items("lineItems").is_empty();
    let control = match field.input {
        Input::Money if has_lines => return Ok(html! {}),
        Input::Lines if is_edit && !has_lines => return Ok(html! {}),
        Input::Lines => return Ok(lines(edited.items(name))),
        Input::Tick => {
            return Ok(html! {
                // A box that is not ticked sends nothing.
                @if is_edit { input type="hidden" name=(name) value="false"; }
                label.tick { input type="checkbox" name=(name) value="true" checked[value != false]; (label) }
            });
        }
        Input::ReturnCode(codes) => {
            html! { select name=(as_text) { @for code in codes { option value=(code) { (code) ": " (fields::return_reason(code)) } } } }
        }
        Input::IdOf(slug, fits, when_none_fits) => {
            let picker = Picker {
                field,
                slug,
                fits,
                when_none_fits,
                resource,
                chosen: value.as_str(),
            };
            return picker.draw(viewer).await;
        }
        Input::Money => money(name, fields::currency(resource), value, hint, None),
        // A one-line field would lose the line breaks.
        Input::Text(_) if edited.text(name).contains('\n') => {
            html! { textarea name=(as_text) { (edited.text(name)) } }
        }
        Input::Text(default) => {
            html! { input name=(as_text) value=(value.as_str().unwrap_or(default)) placeholder=[hint]; }
        }
        Input::Date => html! { input type="date" name=(as_text) value=[value.as_str()]; },
        Input::List => {
            let words: Vec<_> = edited
                .items(name)
                .iter()
                .filter_map(Value::as_str)
                .collect();
            html! { input name={ "list:" (name) } value=(words.join(", ")) placeholder=[hint]; }
        }
        Input::OneOf(choices) => {
            html! { select name=(as_text) { @for (value, words) in choices { option value=(value) { (words) } } } }
        }
    };
    Ok(html! { label.wide { (label) (control) } })
}

fn money(
    name: &str,
    currency: Currency,
    units: &Value,
    hint: Option<&str>,
    label: Option<&str>,
) -> Markup {
    let value = units.as_i64().map(|it| Decimal::new(it, currency.digits()));
    let sign = if currency == Currency::USD {
        "$"
    } else {
        currency.code()
    };
    html! {
        input name={ (currency) ":" (name) } value=[value] inputmode="decimal" autocomplete="off" placeholder=(hint.unwrap_or(sign)) aria-label=[label];
    }
}

/// The lines that there are, and blank ones. A line that is made blank is removed.
fn lines(lines: &[Value]) -> Markup {
    let blanks = std::iter::repeat_n(&Value::Null, if lines.is_empty() { NEW_LINES } else { 1 });
    html! {
        fieldset.lines.wide name="lineItems" {
            legend { "Line items" }
            @for (place, line) in lines.iter().chain(blanks).enumerate() {
                @let quantity = Some(line.member("quantity")).filter(|it| !it.is_null());
                @let quantity = quantity.map(|it| it.as_str().map_or_else(|| it.to_string(), str::to_owned));
                div.line-item {
                    input name={ "text:lineItems." (place) ".description" } value=(line.text("description")) placeholder="Item" aria-label="Item";
                    input name={ "text:lineItems." (place) ".quantity" } value=[quantity] inputmode="decimal" placeholder="1" aria-label="Quantity";
                    (money(&format!("lineItems.{place}.unitPrice"), Currency::USD, line.member("unitPrice"), Some("$ each"), Some("Unit price")))
                }
            }
            button.link.add-line type="button" { "Add a line" }
        }
    }
}
