//! The MCP transport: the catalog's operations as tools, through the pipeline that REST uses.

mod bridge;
mod result;
mod server;
mod tool;
mod toolset;

use actix_web::web::{self, Data, Payload, ServiceConfig};
use actix_web::{HttpRequest, HttpResponse};

use self::bridge::Bridge;
use self::toolset::Toolset;
use crate::http::{media, request, response};
use crate::operation::dialect::Wire;
use crate::operation::{Body, Pipeline};
use crate::primitives::error::{Code, Error, Result};

pub fn configure(config: &mut ServiceConfig) {
    // There are no sessions, so no stream to GET and nothing to DELETE.
    let only_post = web::to(async || response::wrong_method("POST"));
    config.service(
        web::resource(["/mcp", "/mcp/"])
            .post(message)
            .default_service(only_post),
    );
}

async fn message(
    http: HttpRequest,
    pipeline: Data<Pipeline>,
    payload: Payload,
) -> Result<HttpResponse> {
    let token = request::bearer(&http)?;
    if let Some(own) = pipeline
        .catalog
        .dialect_of_token(&request::authorization(&http))
    {
        request::admit(&http, &own.wire, None, &serde_json::Value::Null)?;
    }
    // A hosted server shows not even its list of tools to a token that it does not know.
    pipeline.engine.refuse_stranger(&token).await?;
    let tools = Toolset::chosen_by(http.query_string(), &pipeline.catalog)?;
    let limit = tools.message_limit();
    let body = request::body(&http, payload.into_inner(), limit).await?;
    let message = match media::check(&http, body, &Wire::OURS, false) {
        Body::Bytes(message) => message,
        Body::Unsupported(refusal) => return Err(refusal),
        Body::TooLarge => {
            let message = format!("A message must be at most {} MiB.", limit >> 20);
            return Err(Code::PayloadTooLarge.because(message));
        }
    };
    let bridge = Bridge {
        http,
        pipeline,
        token,
        message: message.into(),
    };
    // actix drops a handler whose client resets the connection, and the call must still be made.
    actix_web::rt::spawn(bridge.serve(tools))
        .await
        .map_err(Error::internal)?
}
