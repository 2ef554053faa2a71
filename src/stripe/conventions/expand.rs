//! `expand[]`: puts an object where an answer has its id, and adds the lists that must be asked for.

use serde_json::{Value, json};

use super::errors::{self, quoted};
use super::lists::{self, Page};
use crate::engine::books::Books;
use crate::primitives::error::{Error, Result};
use crate::primitives::id::Id;
use crate::stripe::cards::sources;
use crate::stripe::objects::kinds::{self, CHARGE, Kind, REFUND, Start, Type};
use crate::stripe::objects::{Members, Object};

const MAX_DEPTH: usize = 4;

/// Each path can read hundreds of objects.
const MAX_PATHS: usize = 30;

pub async fn all(books: &mut Books, body: &mut Value, paths: &[Value]) -> Result<()> {
    if paths.len() > MAX_PATHS {
        return Err(errors::invalid(
            "expand",
            format!("You cannot expand more than {MAX_PATHS} properties."),
        ));
    }
    for path in paths.iter().filter_map(Value::as_str) {
        let names: Vec<_> = path.split('.').collect();
        if names.len() > MAX_DEPTH {
            let message = format!(
                "You cannot expand more than {MAX_DEPTH} levels of a property. Property: {}",
                quoted(path)
            );
            return Err(errors::invalid("expand", message));
        }
        one(books, body, &names).await?;
    }
    Ok(())
}

fn cannot(name: &str) -> Error {
    errors::invalid(
        "expand",
        format!("This property cannot be expanded ({}).", quoted(name)),
    )
}

async fn one(books: &mut Books, value: &mut Value, names: &[&str]) -> Result<()> {
    let Some((&name, rest)) = names.split_first() else {
        return Ok(());
    };
    if let Value::Array(items) = value {
        for item in items {
            Box::pin(one(books, item, names)).await?;
        }
        return Ok(());
    }
    if !value.is_object() || value.is("deleted") {
        return Ok(());
    }
    let object = value.text("object");
    let is_link = match object.and_then(kinds::named) {
        Some(kind) => match kind.each_field().find(|it| it.0 == name) {
            Some((_, _, Start::WhenExpanded)) if value.get(name).is_none() => {
                let added = hidden(books, kind, value.text("id").unwrap_or_default(), name).await?;
                value
                    .as_object_mut()
                    .map(|it| it.insert(name.to_owned(), added));
                true
            }
            Some((_, Type::Link, _) | (_, _, Start::WhenExpanded)) => true,
            Some((_, Type::Hash | Type::List, _)) if !rest.is_empty() => false,
            _ => return Err(cannot(name)),
        },
        None if matches!(object, Some("list" | "search_result")) && name != "data" => {
            return Err(cannot(name));
        }
        // A hash, such as a customer's `invoice_settings`.
        None => true,
    };
    let Some(member) = value.get_mut(name) else {
        return Ok(());
    };
    if let Some(id) = member.as_str().filter(|_| is_link) {
        let linked = books
            .find::<Object>(&Id::new(id))
            .await?
            .ok_or_else(|| cannot(name))?;
        *member = match name {
            "default_source" => sources::show(&linked),
            _ => linked.show(),
        };
    }
    Box::pin(one(books, member, rest)).await
}

/// A field that an object shows only when it is expanded.
async fn hidden(books: &mut Books, kind: &'static Kind, id: &str, name: &str) -> Result<Value> {
    let (filter, url) = (
        json!({(kind.param()): id}),
        format!("{}/{id}/{name}", kind.path),
    );
    let page = match name {
        "refunds" => lists::objects(books, &REFUND, &filter, |it| Some(it.show())).await?,
        "charges" => {
            let url = format!("{}?payment_intent={id}", CHARGE.path);
            return lists::of_objects(books, &CHARGE, &filter, &url).await;
        }
        "sources" => sources::page(books, &filter).await?,
        "subscriptions" | "tax_ids" => Page::of(Vec::new(), &Value::Null)?,
        _ => {
            let stored = books.find::<Object>(&Id::new(id)).await?;
            match stored.as_ref().map_or(&Value::Null, |it| it.at(name)) {
                Value::Array(items) => Page::of(items.clone(), &Value::Null)?,
                other => return Ok(other.clone()),
            }
        }
    };
    Ok(page.at(&url))
}
