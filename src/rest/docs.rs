//! `/openapi.yaml`, and Swagger UI at `/docs`. Both are inside the binary.

use std::sync::Arc;

use actix_web::http::StatusCode;
use actix_web::web::Data;
use actix_web::{HttpRequest, HttpResponse};
use maud::html;
use utoipa_swagger_ui::Config;

use crate::http::page;
use crate::http::prefix::public_path;
use crate::operation::{Pipeline, openapi};
use crate::primitives::error::{Code, Error, Result};

/// The token is never stored, or the next person at this browser would find it. Release 0.1 did
/// store it, under `authorized`.
const START: &str = r#"SwaggerUIBundle({
  url: document.querySelector("main").dataset.spec, dom_id: "main", deepLinking: true,
  validatorUrl: null, defaultModelsExpandDepth: 0,
});
localStorage.removeItem("authorized");
new BroadcastChannel("sign-out").onmessage = () => location.reload();"#;

pub async fn spec(request: HttpRequest, pipeline: Data<Pipeline>) -> Result<HttpResponse> {
    let mut document = openapi::document(&pipeline.catalog);
    let prefix = public_path(&request, "");
    if let Some(url) = document
        .pointer_mut("/servers/0/url")
        .filter(|_| !prefix.is_empty())
    {
        *url = prefix.into();
    }
    let yaml = serde_saphyr::to_string(&document).map_err(Error::internal)?;
    Ok(HttpResponse::Ok()
        .content_type("application/yaml")
        .body(yaml))
}

pub async fn viewer(request: HttpRequest) -> Result<HttpResponse> {
    match request.match_info().query("file") {
        "" => Ok(index(&request)),
        "start.js" => Ok(HttpResponse::Ok()
            .content_type("text/javascript")
            .body(START)),
        name @ ("swagger-ui.css" | "swagger-ui-bundle.js") => {
            let file = utoipa_swagger_ui::serve(name, Arc::new(Config::default()))
                .ok()
                .flatten();
            let file = file.ok_or_else(missing)?;
            Ok(HttpResponse::Ok()
                .content_type(file.content_type)
                .body(file.bytes.into_owned()))
        }
        _ => Err(missing()),
    }
}

fn missing() -> Error {
    Code::NotFound.because("The API reference has no such file.")
}

fn index(request: &HttpRequest) -> HttpResponse {
    let at = |path| public_path(request, path);
    let head = html! { link rel="icon" href="data:,"; link rel="stylesheet" href=(at("/docs/swagger-ui.css")); };
    let body = html! {
        body {
            main data-spec=(at("/openapi.yaml")) {}
            script src=(at("/docs/swagger-ui-bundle.js")) {}
            script src=(at("/docs/start.js")) {}
        }
    };
    let document = page::document("playmoney API reference", &head, &body);
    page::html(StatusCode::OK, document)
}
