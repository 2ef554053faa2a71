//! An answer, as a tool's result.

use rmcp::model::{CallToolResult, ContentBlock, JsonObject};
use serde_json::json;

use crate::engine::requests::answer::Answer;
use crate::operation::Operation;
use crate::operation::dialect::Advice;
use crate::primitives::error::{Code, Result};

pub fn of(operation: &Operation, answer: &Answer) -> Result<CallToolResult> {
    let result = if answer.status < 400 {
        let text = answer.body.as_ref().map_or("{}", |body| body.get());
        let mut result = CallToolResult::success(vec![ContentBlock::text(text)]);
        result.structured_content = Some(serde_json::from_str(text)?);
        result
    } else {
        // Text alone: clients check structured content against the schema of a success.
        let errors = &operation.wire().errors;
        let mut problem = errors.problem(answer)?;
        problem.message = format!("{} Next: {}.", problem.message, advice(operation, answer));
        let body = (errors.write)(answer.status, problem);
        CallToolResult::error(vec![ContentBlock::text(body.to_string())])
    };
    Ok(result.with_meta(Some(meta(answer).into())))
}

/// What REST says in its status line and headers.
fn meta(answer: &Answer) -> JsonObject {
    let members = [
        ("playmoney/status", json!(answer.status)),
        ("playmoney/replayed", json!(answer.replayed)),
        ("playmoney/location", json!(answer.location)),
        ("playmoney/retryAfter", json!(answer.retry_after)),
    ];
    let present = members.into_iter().filter(|(_, value)| !value.is_null());
    present.map(|(name, value)| (name.into(), value)).collect()
}

/// What an agent should do next. It reads only the text, so this has to be there.
fn advice(operation: &Operation, answer: &Answer) -> String {
    let is = |code: Code| answer.code.as_deref() == Some(&code.to_string());
    let takes_key = operation.takes_key();
    let (same_key, new_key) = if takes_key {
        (
            " with the same idempotencyKey",
            " with a new idempotencyKey",
        )
    } else {
        ("", "")
    };
    if let Some(seconds) = answer.retry_after {
        return format!("wait {seconds} s, then repeat this call{same_key}");
    }
    match answer.status {
        _ if is(Code::PaymentUnconfirmed) => format!(
            "look with {}, and call again{new_key} only if it is not there",
            Advice::of(operation.dialect).look_up_tools
        ),
        _ if is(Code::IdempotencyConflict) || is(Code::IdempotencyMismatch) => format!(
            "to retry, repeat the first call exactly{same_key}; for a different action, call{new_key}"
        ),
        // Where a failed movement stays unconfirmed, any other failed write can run again.
        500..
            if takes_key
                && operation.money.is_none()
                && operation
                    .dialect
                    .is_some_and(|it| it.keys.unconfirmed.is_some()) =>
        {
            format!(
                "look first, because it may have happened; if it has not, repeat this call{same_key}"
            )
        }
        500.. if takes_key => format!(
            "repeat this call{same_key}; if it had none, look first, because it may have happened"
        ),
        500.. if operation.is_write() => {
            "look before you repeat this call, because it may have happened".to_owned()
        }
        500.. => "repeat this call".to_owned(),
        403 | 409 | 422 => format!(
            "once the cause is cured, repeat this call{same_key}; or change the arguments and \
             call{new_key}"
        ),
        _ => format!("correct the arguments, then call again{new_key}"),
    }
}
