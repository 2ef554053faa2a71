//! `/openapi.yaml`, and Swagger UI at `/docs`. Both are inside the binary.

use actix_web::http::StatusCode;
use actix_web::web::Data;
use actix_web::{HttpRequest, HttpResponse};
use maud::html;

use crate::http::page;
use crate::http::prefix::public_path;
use crate::operation::{Pipeline, openapi};
use crate::primitives::error::{Code, Result};

const BUNDLE: &str = include_str!(concat!(env!("OUT_DIR"), "/swagger-ui-bundle.js"));
const STYLES: &str = include_str!(concat!(env!("OUT_DIR"), "/swagger-ui.css"));

/// The token is never stored, or the next person at this browser would find it.
const START: &str = r#"SwaggerUIBundle({
  url: document.querySelector("main").dataset.spec, dom_id: "main", deepLinking: true,
  validatorUrl: null, defaultModelsExpandDepth: 0,
});
new BroadcastChannel("sign-out").onmessage = () => location.reload();"#;

/// What the introduction says of a local server, and what is true of a hosted one.
const TOKENS: [&str; 2] = [
    "Any bearer token works, and each token has a business of its own.",
    "This server is shared, so only a token that its admin has issued works. Press **Authorize**, \
     and enter your business's token.",
];

pub async fn spec(request: HttpRequest, pipeline: Data<Pipeline>) -> Result<HttpResponse> {
    let mut document = openapi::document(&pipeline.catalog);
    let prefix = public_path(&request, "");
    if let Some(url) = document
        .pointer_mut("/servers/0/url")
        .filter(|_| !prefix.is_empty())
    {
        *url = prefix.into();
    }
    let is_hosted = pipeline.engine.setup.admin_token.is_some();
    if let Some(introduction) = document
        .pointer_mut("/info/description")
        .filter(|_| is_hosted)
    {
        let [local, hosted] = TOKENS;
        *introduction = pipeline.catalog.introduction.replace(local, hosted).into();
    }
    Ok(HttpResponse::Ok()
        .content_type("application/yaml")
        .body(openapi::yaml(&document)?))
}

pub async fn viewer(request: HttpRequest) -> Result<HttpResponse> {
    let (content_type, body) = match request.match_info().query("file") {
        "" => return Ok(index(&request)),
        "start.js" => ("text/javascript", START),
        "swagger-ui-bundle.js" => ("text/javascript", BUNDLE),
        "swagger-ui.css" => ("text/css", STYLES),
        _ => return Err(Code::NotFound.because("The API reference has no such file.")),
    };
    Ok(HttpResponse::Ok().content_type(content_type).body(body))
}

fn index(request: &HttpRequest) -> HttpResponse {
    let at = |path| public_path(request, path);
    let head = html! { link rel="icon" href="data:,"; link rel="stylesheet" href=(at("/docs/swagger-ui.css")); };
    let body = html! {
        body {
            nav style="max-width: 1420px; margin: 12px auto 0; padding: 0 20px; font: 14px sans-serif" {
                a href=(at("/")) { "← Dashboard" }
            }
            main data-spec=(at("/openapi.yaml")) {}
            script src=(at("/docs/swagger-ui-bundle.js")) {}
            script src=(at("/docs/start.js")) {}
        }
    };
    let document = page::document("playmoney API reference", &head, &body);
    page::html(StatusCode::OK, document)
}
