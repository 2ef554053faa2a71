//! The SDK's request handler. A new one serves each message.

use std::sync::Arc;

use rmcp::model::{
    CallToolRequestParams, CallToolResponse, CallToolResult, Implementation, JsonObject,
    ListToolsResult, PaginatedRequestParams, ServerCapabilities, ServerConfig,
};
use rmcp::service::RequestContext;
use rmcp::{ErrorData, RoleServer, ServerHandler};
use tokio::sync::{mpsc, oneshot};

use super::tool;
use super::toolset::Toolset;
use crate::operation::Operation;
use crate::primitives::text::excerpt;

const INSTRUCTIONS: &str = "\
A payments sandbox: no real money moves. Give each write a new `idempotencyKey`, such as a UUID. \
If a call times out or its connection drops, it may still have happened, so repeat it with the \
same key and arguments. Never retry under a new key until a list shows that the first call did \
not happen. Each error ends by saying what to do next.";

/// A call of a tool, on its way from the SDK's task to the one that has the connection.
pub struct ToolCall {
    pub operation: Arc<Operation>,
    pub arguments: JsonObject,
    pub reply: oneshot::Sender<CallToolResult>,
}

#[derive(Clone)]
pub struct Server {
    pub tools: Toolset,
    pub calls: mpsc::Sender<ToolCall>,
}

impl ServerHandler for Server {
    fn get_info(&self) -> ServerConfig {
        ServerConfig::new(ServerCapabilities::builder().enable_tools().build())
            .with_server_info(Implementation::new("playmoney", env!("CARGO_PKG_VERSION")))
            .with_instructions(INSTRUCTIONS)
    }

    /// Made on request and not kept, since most servers are never asked.
    async fn list_tools(
        &self,
        _: Option<PaginatedRequestParams>,
        _: RequestContext<RoleServer>,
    ) -> Result<ListToolsResult, ErrorData> {
        let tools = self.tools.operations().map(|it| tool::describe(it));
        Ok(ListToolsResult::with_all_items(tools.collect()))
    }

    async fn call_tool(
        &self,
        request: CallToolRequestParams,
        _: RequestContext<RoleServer>,
    ) -> Result<CallToolResponse, ErrorData> {
        // A hidden tool gets the same words as one that does not exist.
        let Some(operation) = self.tools.named(&request.name) else {
            let name = excerpt(&request.name, 64);
            let message =
                format!("Unknown tool: {name}. tools/list names the ones that there are.");
            return Err(ErrorData::invalid_params(message, None));
        };
        let (reply, result) = oneshot::channel();
        let call = ToolCall {
            operation: Arc::clone(operation),
            arguments: request.arguments.unwrap_or_default(),
            reply,
        };
        self.calls.send(call).await.ok();
        let lost = |_| ErrorData::internal_error("A fault lost the answer.", None);
        result.await.map(Into::into).map_err(lost)
    }
}
