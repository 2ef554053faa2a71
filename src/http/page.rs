//! Sending HTML.

use actix_web::HttpResponse;
use actix_web::http::StatusCode;
use actix_web::http::header::{self, ContentType};
use maud::{DOCTYPE, Markup, html};

/// No inline script runs, so text that slipped through unescaped could still do nothing.
const POLICY: &str = "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data:; \
                      base-uri 'none'; form-action 'self'; frame-ancestors 'none'";

pub fn html(status: StatusCode, page: Markup) -> HttpResponse {
    html_under(POLICY, status, page)
}

/// A page whose form is answered with a redirect to another site, which `form-action` would block.
pub fn html_leading_away(status: StatusCode, page: Markup) -> HttpResponse {
    html_under(&POLICY.replace(" form-action 'self';", ""), status, page)
}

fn html_under(policy: &str, status: StatusCode, page: Markup) -> HttpResponse {
    HttpResponse::build(status)
        .insert_header(ContentType::html())
        .insert_header((header::CONTENT_SECURITY_POLICY, policy))
        .insert_header((header::CACHE_CONTROL, "no-store"))
        .body(page.into_string())
}

pub fn document(title: &str, head: &Markup, body: &Markup) -> Markup {
    html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { (title) }
                (head)
            }
            (body)
        }
    }
}
