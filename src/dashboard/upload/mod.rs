//! Replacing a business's data with uploaded files: first a preview, and then the load.
//!
//! The server keeps nothing between the two. The load sends the files again with the digest that
//! the preview gave, so nothing is ever loaded that was not previewed.

mod files;
mod preview;

use actix_web::HttpResponse;
use actix_web::dev::Payload;
use maud::Markup;

use self::files::{Source, Upload};
use super::links::see_other;
use super::once::{self, Earlier};
use super::pages::{self, data};
use super::view::layout;
use super::viewer::Viewer;
use crate::fixtures::parse_off_thread;
use crate::primitives::error::{Code, Result};

pub async fn receive(viewer: &Viewer<'_>, payload: Payload) -> Result<HttpResponse> {
    let mut choices = data::Choices::default();
    let answer = async {
        let upload = Upload::read(viewer.http, payload).await?;
        choices.clone_from(&upload.choices);
        preview_or_load(viewer, upload).await
    };
    let (status, result) = match answer.await {
        Ok(None) => return Ok(see_other(&viewer.links.home)),
        Ok(Some(preview)) => (200, preview),
        Err(error) if error.code == Code::Unauthorized => return Err(error),
        Err(error) => (error.status, preview::refusal(&error.message)),
    };
    let page = data::with_result(viewer, &choices, &result);
    let page = pages::frame(viewer)
        .await?
        .around(viewer, Some("data"), None, &page);
    Ok(layout::with_status(status, page))
}

/// None once the files are loaded.
async fn preview_or_load(viewer: &Viewer<'_>, upload: Upload) -> Result<Option<Markup>> {
    let pressed = upload.previewed.clone().zip(upload.key.clone());
    let read = parse_off_thread(&viewer.pipeline.engine, upload.size(), || {
        upload.into_source()
    });
    let source = read.await??;
    let key = match pressed {
        Some((previewed, key)) if previewed == source.digest => key,
        other => return Ok(Some(preview::of(&source, other.is_some()))),
    };
    let Source {
        operation,
        document,
        ..
    } = source;
    let arguments = [("document".to_owned(), document.into())];
    match once::run(viewer, &key, operation, arguments.into_iter().collect()).await? {
        Ok(_) | Err(Earlier::Done | Earlier::DoneWithOtherValues) => Ok(None),
        Err(Earlier::Unknown) => Err(Code::InvalidState.because(
            "These files were sent before, and may have been loaded. Look at the overview before you preview them again.",
        )),
    }
}
