//! The settings that a person tries by hand.

use serde_json::json;

use crate::dashboard::offers::business::SETTINGS;
use crate::dashboard::view::layout::Page;
use crate::dashboard::view::{controls, widgets};
use crate::dashboard::viewer::{Viewer, arguments};
use crate::primitives::error::Result;

pub async fn show(viewer: &Viewer<'_>) -> Result<Page> {
    let business = viewer.read("sandbox_get_business", arguments([])).await?;
    let form = controls::asking(viewer, &SETTINGS, &json!({}), &business).await?;
    let content = widgets::card("This business", None, &form);
    Ok(Page::headed(
        "Settings",
        "`PATCH /_sandbox/business` has these and a few more.",
        &content,
    ))
}
