//! A new secret or token, which only the answer that made it can show.

use actix_web::HttpResponse;
use actix_web::http::StatusCode;
use maud::html;

use crate::dashboard::view::layout::{self, Page};
use crate::dashboard::view::widgets;
use crate::dashboard::viewer::Viewer;
use crate::dashboard::{SIGN_IN, access};
use crate::http::page;
use crate::http::prefix::public_path;

pub fn show(viewer: &Viewer, name: &str, secret: &str, way_back: &str) -> HttpResponse {
    let title = format!("The new {name}");
    let content = html! {
        section.card.notice {
            h1 { (title) }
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
        }
    };
    let is_hosted = access::is_hosted(viewer.pipeline);
    page::html(
        StatusCode::OK,
        layout::plain(viewer.http, &Page { title, content }, None, is_hosted),
    )
}
