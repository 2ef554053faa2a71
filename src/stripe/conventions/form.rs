//! Forms whose names have brackets, such as `metadata[order]=7` and `expand[]=customer`.
//!
//! Every value is text, and `items[0]` is a member named `0`. Only a route's parameters say more.

use form_urlencoded::Serializer;

use crate::stripe::prelude::*;

/// Stripe's deepest parameter has six names.
const MAX_DEPTH: usize = 8;
const MAX_FIELDS: usize = 10_000;

pub fn read(bytes: &[u8]) -> Result<Value> {
    refusals::JSON_BODY.when(bytes.trim_ascii_start().starts_with(b"{"))?;
    let mut form = json!({});
    for (count, (name, text)) in form_urlencoded::parse(bytes).enumerate() {
        // A name that is not like `a[b][]` stays whole.
        let mut path = vec![&*name];
        if let Some((first, rest)) = name.strip_suffix(']').and_then(|it| it.split_once('[')) {
            path = vec![first];
            path.extend(rest.split("][").take(MAX_DEPTH));
        }
        refusals::LARGE_FORM.when(count == MAX_FIELDS || path.len() > MAX_DEPTH)?;
        let placed = place(&mut form, &path, &text);
        placed.ok_or_else(|| refusals::TWO_TYPES.of(&errors::quoted(&name)))?;
    }
    Ok(form)
}

/// Of two values with one name, the last wins.
fn place(slot: &mut Value, path: &[&str], text: &str) -> Option<()> {
    let Some((&name, rest)) = path.split_first() else {
        return (slot.is_null() || slot.is_string()).then(|| *slot = text.into());
    };
    if slot.is_null() {
        *slot = if name.is_empty() {
            json!([])
        } else {
            json!({})
        };
    }
    match slot {
        Value::Array(items) if name.is_empty() => {
            // `a[][b]=1&a[][c]=2` fills one item, until a name comes again.
            if items
                .last()
                .is_none_or(|it| rest.is_empty() || it.has(&rest.join(".")))
            {
                items.push(Value::Null);
            }
            place(items.last_mut()?, rest, text)
        }
        Value::Object(members) => place(members.entry(name).or_insert(Value::Null), rest, text),
        _ => None,
    }
}

/// A null is left out.
pub fn write(fields: &Map<String, Value>) -> String {
    let mut form = Serializer::new(String::new());
    for (name, value) in fields {
        flatten(&mut form, name, value);
    }
    form.finish()
}

fn flatten(form: &mut Serializer<String>, name: &str, value: &Value) {
    let mut within =
        |part: &dyn std::fmt::Display, it| flatten(form, &format!("{name}[{part}]"), it);
    match value {
        Value::Null => {}
        Value::Array(items) => (0..).zip(items).for_each(|(index, it)| within(&index, it)),
        Value::Object(members) => members.iter().for_each(|(inner, it)| within(inner, it)),
        Value::String(text) => _ = form.append_pair(name, text),
        Value::Bool(_) | Value::Number(_) => _ = form.append_pair(name, &value.to_string()),
    }
}
