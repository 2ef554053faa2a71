//! The commands that fill an empty server, or an empty business.

use actix_web::HttpRequest;
use maud::{Markup, html};
use serde_json::json;

use crate::dashboard::view::widgets;
use crate::dashboard::viewer::Viewer;
use crate::dashboard::{access, actions};
use crate::engine::token::Token;
use crate::fixtures::DEMO;
use crate::http::access::origin;
use crate::operation::Pipeline;
use crate::primitives::error::Result;

/// The token of the commands that the server prints when it starts.
const USUAL_TOKEN: &str = "demo";

pub fn for_server(http: &HttpRequest, pipeline: &Pipeline) -> Markup {
    let url = quoted_url(http, pipeline);
    html! {
        section.card.steps {
            h2 { "No business yet" }
            @if access::is_hosted(pipeline) {
                p.soft { "Open one with the admin token. The answer holds the business's own token." }
                (widgets::command(&format!(
                    "curl -X POST {} \\\n  -H \"Authorization: Bearer $PLAYMONEY_ADMIN_TOKEN\"",
                    url("/_sandbox/businesses")
                )))
            } @else {
                p.soft { "The first call with any token opens one, and this page shows it." }
                (commands(&url, USUAL_TOKEN))
            }
        }
    }
}

pub async fn for_business(viewer: &Viewer<'_>) -> Result<Markup> {
    let usual = viewer
        .pipeline
        .engine
        .find(&Token::parse(USUAL_TOKEN)?)
        .await?;
    let is_usual = usual.is_some_and(|tenant| tenant.id == viewer.tenant.id);
    Ok(html! {
        section.card.steps #first-steps {
            div.heading {
                div {
                    h2 { "Nothing has happened here yet" }
                    p.soft {
                        "Run one of these, and watch this page."
                        @if !is_usual { " Set " code { "TOKEN" } " to this business's token first: the server keeps only its hash." }
                    }
                }
                (actions::button(viewer, "Load the demo", "sandbox_load_fixture", &json!({"document": DEMO})))
            }
            (commands(&quoted_url(viewer.http, viewer.pipeline), if is_usual { USUAL_TOKEN } else { "$TOKEN" }))
        }
    })
}

fn commands(url: &impl Fn(&str) -> String, token: &str) -> Markup {
    let bearer = format!("-H \"Authorization: Bearer {token}\"");
    html! {
        h3 { "Load six months of history" }
        (widgets::command(&format!("curl -X PUT {} \\\n  {bearer} -d '{DEMO}'", url("/_sandbox/fixture"))))
        h3 { "Or move some money" }
        (widgets::command(&format!(
            "curl {} \\\n  {bearer} -H 'Idempotency-Key: first' -d '{{\"amount\": 50000}}'",
            url("/v1/balance/deposits")
        )))
    }
}

/// Makes a path's URL into one word for a shell.
fn quoted_url(http: &HttpRequest, pipeline: &Pipeline) -> impl Fn(&str) -> String {
    let origin = origin(http).unwrap_or_else(|| pipeline.engine.setup.url.clone());
    move |path| format!("'{}{path}'", origin.replace('\'', "%27"))
}
