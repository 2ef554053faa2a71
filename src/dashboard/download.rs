//! A business's snapshot, as a file that the browser saves.

use actix_web::HttpResponse;
use actix_web::http::header::{self, ContentDisposition, ContentType};

use super::pages;
use super::view::layout;
use super::viewer::{self, Viewer, arguments};
use crate::primitives::error::Result;

pub async fn snapshot(viewer: &Viewer<'_>) -> Result<HttpResponse> {
    let frame = pages::frame(viewer).await?;
    let export = viewer.prepare("sandbox_export_snapshot", arguments([]))?;
    Ok(match viewer::answer_to(viewer.pipeline, export).await {
        // As it was written, which its checksum is of.
        Ok(answer) => HttpResponse::Ok()
            .insert_header(ContentType::json())
            .insert_header(ContentDisposition::attachment(format!(
                "{}.json",
                viewer.tenant.id
            )))
            .insert_header((header::CACHE_CONTROL, "no-store"))
            .body(answer.text().to_owned()),
        Err(error) => {
            let page = layout::explanation(&error, &viewer.links.to("/data"));
            layout::with_status(
                error.status,
                frame.around(viewer, Some("data"), None, &page),
            )
        }
    })
}
