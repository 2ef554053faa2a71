//! From a pasted id or key to its page.

use super::key;
use crate::dashboard::collections;
use crate::dashboard::viewer::{Viewer, arguments};
use crate::engine::journal;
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
        .with_books(async move |books| journal::sequence_of(books, &wanted).await)
        .await?
    {
        Some(place) => Ok(viewer.link(format_args!("/requests/{place}"))),
        None => Err(Code::NotFound
            .because("No resource, request or idempotency key of this business is called that.")),
    }
}
