//! From a pasted id or key to its page.

use super::key;
use crate::dashboard::collections;
use crate::dashboard::viewer::{Viewer, arguments};
use crate::db::params;
use crate::engine::books::Books;
use crate::primitives::error::{Code, Result};

pub async fn address(viewer: &Viewer<'_>) -> Result<String> {
    let wanted = viewer.parameter("q").unwrap_or_default();
    // Keys come first, because clients often make them from ids.
    match viewer
        .call(key::TIMELINE, arguments([("key", &wanted)]))
        .await
    {
        Ok(_) => return Ok(key::address(viewer, &wanted)),
        Err(error) if error.code == Code::NotFound => {}
        Err(error) => return Err(error),
    }
    let is_plain = wanted
        .bytes()
        .all(|byte| byte.is_ascii_alphanumeric() || b"_-".contains(&byte));
    if let Some(collection) = collections::of_id(&wanted).filter(|_| is_plain) {
        return Ok(viewer.link(format_args!("/{}/{wanted}", collection.slug)));
    }
    match viewer
        .tenant
        .with_books(async move |books| place_of_request(books, &wanted).await)
        .await?
    {
        Some(place) => Ok(viewer.link(format_args!("/requests/{place}"))),
        None => Err(Code::NotFound
            .because("No resource, request or idempotency key of this business is called that.")),
    }
}

/// The journal is short and has no index of ids, so this looks at the start of each document.
async fn place_of_request(books: &mut Books, id: &str) -> Result<Option<i64>> {
    let sql = "SELECT sequence FROM journal WHERE business_id = $1 AND substr(document, 1, length($2)) = $2 \
               ORDER BY sequence DESC LIMIT 1";
    let row = books
        .tx
        .query_first(sql, params![books.id, format!(r#"{{"id":"{id}""#)])
        .await?;
    row.map(|mut row| row.int()).transpose()
}
