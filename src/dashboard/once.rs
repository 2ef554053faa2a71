//! A form acts at most once under its key.
//!
//! Many operations ignore or refuse a key, so the form's key is not theirs. It is stored before the
//! call and settled after it, and a key that was left unsettled never runs again.

use serde_json::Value;
use tokio::sync::oneshot;

use super::viewer::{self, Arguments, Viewer};
use crate::engine::books::Books;
use crate::engine::records::filters::digest;
use crate::engine::requests::answer::Answer;
use crate::engine::requests::idempotency::{Fingerprint, Key, KeyRecord, KeyState};
use crate::engine::system;
use crate::http::request;
use crate::primitives::error::{Code, Error, Result};

/// What became of the attempt that has spent a key.
#[derive(Clone, Copy, strum::Display)]
#[strum(serialize_all = "kebab-case")]
pub enum Earlier {
    Done,
    DoneWithOtherValues,
    Unknown,
}

/// Runs the operation unless the key is spent. A refusal leaves the key free for a corrected form.
pub async fn run(
    viewer: &Viewer<'_>,
    key: &str,
    operation: &str,
    arguments: Arguments,
) -> Result<Result<Value, Earlier>> {
    let (name, scope) = (digest(key), "dashboard");
    let key = Key { name, scope };
    let fingerprint = Fingerprint::of_json(operation, &arguments.clone().into());
    // In wall time, since the form may move the business's clock.
    let record = KeyRecord::reserved(fingerprint, request::id(viewer.http), system::wall_time());
    let call = viewer.prepare(operation, arguments)?;
    let (pipeline, tenant) = (viewer.pipeline.clone(), viewer.tenant.clone());
    let attempt = async move {
        let claim = (key.clone(), record.clone());
        let claim = async move |books: &mut Books| reserve(books, &claim.0, &claim.1).await;
        if let Some(earlier) = tenant.with_books(claim).await? {
            return Ok(Err(earlier));
        }
        let answer = viewer::send(&pipeline, call).await;
        let state = match &answer {
            // Without the answer, which may hold a secret.
            Ok(_) => KeyState::Stored(Answer::success(204, None, None)),
            Err(refusal) if refusal.status < 500 => KeyState::Released,
            Err(_) => KeyState::Unconfirmed,
        };
        // If this fails the key stays reserved, which is safe, and the answer is still true.
        let settle = async move |books: &mut Books| record.settled(state).put(books, &key);
        tenant.with_books(settle).await.ok();
        answer.map(Ok)
    };
    // A browser that hangs up must not stop it between those steps.
    let (sender, outcome) = oneshot::channel();
    let engine = &viewer.pipeline.engine;
    engine.detach(async { drop(sender.send(attempt.await)) });
    outcome.await.map_err(Error::internal)?
}

async fn reserve(books: &mut Books, key: &Key, attempt: &KeyRecord) -> Result<Option<Earlier>> {
    let found = KeyRecord::find(books, key).await?;
    books.business.keys += i64::from(found.is_none());
    let found = found.as_ref().map(|it| {
        (
            it.state_at(attempt.reserved_at),
            it.fingerprint.matches(&attempt.fingerprint),
        )
    });
    match found {
        None | Some((KeyState::Released, _)) => attempt.put(books, key).map(|()| None),
        Some((KeyState::Stored(_), true)) => Ok(Some(Earlier::Done)),
        Some((KeyState::Stored(_), false)) => Ok(Some(Earlier::DoneWithOtherValues)),
        Some((KeyState::Reserved { .. }, _)) => Err(Code::IdempotencyConflict.because(
            "This form was sent before, and that has not finished. Send it again in a moment.",
        )),
        Some((KeyState::Unconfirmed, _)) => Ok(Some(Earlier::Unknown)),
    }
}
