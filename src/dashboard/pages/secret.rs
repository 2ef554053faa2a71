//! A new secret or token, which only the answer that made it can show.

use actix_web::HttpResponse;
use maud::html;

use crate::dashboard::access;
use crate::dashboard::links::SIGN_IN;
use crate::dashboard::view::layout::{self, Page};
use crate::dashboard::view::widgets;
use crate::dashboard::viewer::Viewer;
use crate::http::prefix::public_path;

pub fn show(viewer: &Viewer, name: &str, secret: &str, way_back: &str) -> HttpResponse {
    let content = html! {
        p.soft { "Copy it now. It is not shown again." }
        (widgets::command(secret))
        div.buttons {
            @if name == "token" {
                form method="post" action=(public_path(viewer.http, SIGN_IN)) {
                    input type="hidden" name="token" value=(secret);
                    button.primary { "Open its business" }
                }
            }
            a.button href=(way_back) { "Go back" }
        }
    };
    let page = Page::notice(&format!("The new {name}"), &content);
    layout::plain(viewer.http, &page, None, access::is_hosted(viewer.pipeline))
}
