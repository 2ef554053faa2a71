//! Passes one message to the SDK and, if it calls a tool, to the pipeline.
//!
//! The SDK speaks the protocol but never touches the socket, so that a fault can lose a tool's
//! answer in the same ways as a route's.

use std::sync::Arc;

use actix_web::http::StatusCode;
use actix_web::http::header::CONTENT_TYPE;
use actix_web::web::{Bytes, Data};
use actix_web::{HttpRequest, HttpResponse};
use futures_util::FutureExt;
use http_body_util::{BodyExt, Full};
use rmcp::model::JsonObject;
use rmcp::transport::streamable_http_server::session::never::NeverSessionManager;
use rmcp::transport::{StreamableHttpServerConfig, StreamableHttpService};
use serde::Deserialize;
use serde_json::Value;
use serde_json::value::RawValue;
use tokio::sync::mpsc;

use super::result;
use super::server::Server;
use super::toolset::Toolset;
use crate::engine::access::token::Token;
use crate::engine::requests::idempotency;
use crate::engine::requests::journal::Transport;
use crate::http::socket::Socket;
use crate::http::{access, request, response};
use crate::operation::{
    CheckedRequest, Credential, Operation, Pipeline, RawRequest, ResponseAction, check_as_written,
};
use crate::primitives::error::{Error, Result};

pub struct Bridge {
    pub http: HttpRequest,
    pub pipeline: Data<Pipeline>,
    pub token: Token,
    pub message: Bytes,
}

impl Bridge {
    pub async fn serve(self, tools: Toolset) -> Result<HttpResponse> {
        let (calls, mut called) = mpsc::channel(1);
        let mut sdk = self.ask_sdk(Server { tools, calls }).boxed_local();
        let call = tokio::select! {
            answer = &mut sdk => return answer.map(with_body),
            Some(call) = called.recv() => call,
        };

        let socket = Socket::of(&self.http);
        let action = match self.raw_request(&call.operation, call.arguments) {
            Ok(raw) => {
                let call = CheckedRequest::new(raw);
                self.pipeline.submit(call, socket.clone()).await
            }
            Err(error) => ResponseAction::Send(call.operation.failure(error)),
        };
        let (answer, is_whole) = match response::located(action, &self.http) {
            // MCP leaves a refused token to HTTP.
            ResponseAction::Send(answer) if answer.status != 401 => (answer, true),
            ResponseAction::Truncate(answer) => (answer, false),
            other => return Ok(response::perform(other, call.operation.wire(), &socket)),
        };
        call.reply.send(result::of(&call.operation, &answer)?).ok();
        let (head, body) = sdk.await?;
        Ok(if is_whole {
            with_body((head, body))
        } else {
            response::truncated(head, &body)
        })
    }

    /// The head and the body of the SDK's answer.
    async fn ask_sdk(&self, server: Server) -> Result<(HttpResponse, Bytes)> {
        let mut config = StreamableHttpServerConfig::default()
            // The middleware has checked the host and the origin, and the size is checked too.
            .disable_allowed_hosts()
            .with_max_request_body_bytes(usize::MAX)
            .with_json_response(true);
        config.legacy_session_mode = false;
        let sessions = Arc::new(NeverSessionManager::default());
        let sdk = StreamableHttpService::new(move || Ok(server.clone()), sessions, config);

        // Whatever the client said, JSON goes both ways, so that a bare `curl -d` works here too.
        let mut request = http::Request::post("http://playmoney/mcp")
            .header("accept", "application/json, text/event-stream")
            .header("content-type", "application/json");
        for (name, value) in self.http.headers() {
            if name.as_str().starts_with("mcp-") {
                request = request.header(name.as_str(), value.as_bytes());
            }
        }
        let request = request.body(Full::new(self.message.clone()));
        let (parts, body) = (sdk.handle(request.map_err(Error::internal)?).await).into_parts();

        let status = StatusCode::from_u16(parts.status.as_u16()).map_err(Error::internal)?;
        let mut head = HttpResponse::build(status);
        if let Some(kind) = parts.headers.get("content-type") {
            head.insert_header((CONTENT_TYPE, kind.as_bytes()));
        }
        let Ok(body) = body.collect().await;
        Ok((head.finish(), body.to_bytes()))
    }

    fn raw_request(
        &self,
        operation: &Arc<Operation>,
        mut arguments: JsonObject,
    ) -> Result<RawRequest> {
        let keys = match arguments.shift_remove(idempotency::ARGUMENT) {
            None | Some(Value::Null) => Vec::new(),
            Some(Value::String(key)) => vec![key.into_bytes()],
            Some(_) => return Err(Error::invalid(idempotency::ARGUMENT, "must be a string")),
        };
        if let Ok(Written { params }) = serde_json::from_slice(&self.message) {
            check_as_written(params.arguments)?;
        }
        let (id, token) = (request::id(&self.http), self.token.clone());
        Ok(RawRequest {
            transport: Transport::Mcp,
            keys,
            fault: request::fault(&self.http),
            role: request::role(&self.http),
            origin: access::origin(&self.http),
            ..RawRequest::of_arguments(id, operation.clone(), Credential::Token(token), arguments)?
        })
    }
}

/// A call's arguments, as the client wrote them.
#[derive(Deserialize)]
struct Written<'a> {
    #[serde(borrow)]
    params: WrittenParams<'a>,
}

#[derive(Deserialize)]
struct WrittenParams<'a> {
    #[serde(borrow)]
    arguments: &'a RawValue,
}

fn with_body((head, body): (HttpResponse, Bytes)) -> HttpResponse {
    head.set_body(body).map_into_boxed_body()
}
