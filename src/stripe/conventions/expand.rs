//! `expand[]`: puts an object where an answer has its id, and adds the lists that must be asked for.

use super::lists::{self, Page};
use crate::stripe::cards::sources;
use crate::stripe::objects::kind::{Start, Type};
use crate::stripe::prelude::*;

const MAX_DEPTH: usize = 4;

/// Each path can read hundreds of objects.
const MAX_PATHS: usize = 30;

pub async fn all(books: &mut Books, body: &mut Value, paths: &[Value]) -> Result<()> {
    for path in paths.iter().filter_map(Value::as_str) {
        let names: Vec<_> = path.split('.').collect();
        refusals::MUCH_EXPANDED.when(paths.len() > MAX_PATHS || names.len() > MAX_DEPTH)?;
        one(books, body, &names).await?;
    }
    Ok(())
}

async fn one(books: &mut Books, value: &mut Value, names: &[&str]) -> Result<()> {
    let (&name, rest) = names.split_first().unwrap_or((&"", &[]));
    let cannot = || refusals::NOT_EXPANDABLE.with(&[&errors::quoted(name)]);
    if let Value::Array(items) = value {
        for item in items {
            Box::pin(one(books, item, names)).await?;
        }
        return Ok(());
    } else if names.is_empty() || !value.is_object() || value.is("deleted") {
        return Ok(());
    }
    // What has no kind is a list, or a hash such as a customer's `invoice_settings`.
    match kind_named(value.string("object")).map(|kind| (kind, kind.field(name))) {
        Some((kind, Some((.., Start::WhenExpanded)))) if value.get(name).is_none() => {
            let added = hidden(books, kind, value.string("id"), name).await?;
            value
                .as_object_mut()
                .map(|it| it.insert(name.into(), added));
        }
        Some((_, Some((_, Type::Link, _) | (.., Start::WhenExpanded)))) => {}
        Some((_, Some((_, Type::Hash | Type::List, _)))) if !rest.is_empty() => {}
        None if name == "data" || !value.has("has_more") => {}
        _ => return Err(cannot()),
    }
    let Some(member) = value.get_mut(name) else {
        return Ok(());
    };
    if let Value::String(id) = member {
        let linked = books.find::<Object>(&Id::new(&*id)).await?;
        *member = match (linked.ok_or_else(cannot)?, name) {
            (card, "default_source") => sources::show(&card),
            (linked, _) => linked.show(),
        };
    }
    Box::pin(one(books, member, rest)).await
}

/// A field that an object shows only when it is expanded.
async fn hidden(books: &mut Books, kind: &Kind, id: &str, name: &str) -> Result<Value> {
    let (its, show) = (json!({(kind.param()): id}), |it: &Object| Some(it.show()));
    let page = match name {
        "refunds" => lists::objects(books, &REFUND, &its, show).await?,
        "charges" => lists::objects(books, &CHARGE, &its, show).await?,
        "sources" => sources::page(books, &its).await?,
        "subscriptions" | "tax_ids" => Page::of(Vec::new(), &its)?,
        _ => match kind.load(books, id, "expand").await?.at(name) {
            Value::Array(items) => Page::of(items.clone(), &its)?,
            other => return Ok(other.clone()),
        },
    };
    Ok(page.at(&format!("{}/{id}/{name}", kind.path)))
}
