//! `/openapi.yaml`, and Swagger UI at `/docs`. Both are inside the binary.

use std::sync::Arc;

use actix_web::http::StatusCode;
use actix_web::web::Data;
use actix_web::{HttpRequest, HttpResponse};
use maud::html;
use utoipa_swagger_ui::Config;

use crate::http::page;
use crate::operation::{Pipeline, openapi};
use crate::primitives::error::{Code, Result};

const START: &str = r#"SwaggerUIBundle({
  url: "/openapi.yaml", dom_id: "main", deepLinking: true, validatorUrl: null,
  persistAuthorization: true, defaultModelsExpandDepth: 0,
});"#;

pub async fn spec(pipeline: Data<Pipeline>) -> Result<HttpResponse> {
    let yaml = openapi::yaml(&pipeline.catalog)?;
    Ok(HttpResponse::Ok()
        .content_type("application/yaml")
        .body(yaml))
}

pub async fn viewer(request: HttpRequest) -> Result<HttpResponse> {
    match request.match_info().query("file") {
        "" => Ok(index()),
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

fn missing() -> crate::primitives::error::Error {
    Code::NotFound.because("No such file. The API reference is at /docs.")
}

fn index() -> HttpResponse {
    let head =
        html! { link rel="icon" href="data:,"; link rel="stylesheet" href="/docs/swagger-ui.css"; };
    let body = html! { body { main {} script src="/docs/swagger-ui-bundle.js" {} script src="/docs/start.js" {} } };
    let document = page::document("playmoney API reference", &head, &body);
    page::html(StatusCode::OK, document)
}
