//! Carrying out a posted form.

use std::fmt::Display;

use actix_web::HttpResponse;
use actix_web::http::header::{self, HeaderName};
use maud::html;
use url::{Position, Url};

use super::actions::Then::{self, GoToList, OpenLink, Reveal, Say};
use super::actions::then;
use super::form::Form;
use super::links::see_other;
use super::once::{self, Earlier};
use super::pages::secret;
use super::view::json::Members;
use super::view::layout::{self, Page};
use super::viewer::Viewer;
use super::{access, search};
use crate::http::prefix::public_path;
use crate::http::request;
use crate::primitives::error::{Error, Result};

/// Tells the script that the form's key is spent, and how. A redirect says so too.
const OUTCOME: HeaderName = HeaderName::from_static("playmoney-outcome");

pub async fn perform(viewer: &Viewer<'_>, body: &[u8]) -> Result<HttpResponse> {
    let mut form = Form::read(body)?;
    let then = then(&form.operation)
        .ok_or_else(|| Error::invalid("operation", "is not one that the dashboard offers"))?;
    for (argument, (collection, name)) in form.named {
        let id = search::id_of(viewer, collection, &name).await?;
        form.arguments.insert(argument, id.into());
    }
    let outcome = match (then, form.key) {
        // An invoice has one link, however often it is asked for.
        (OpenLink, _) | (_, None) => Ok(viewer.call(&form.operation, form.arguments).await?),
        (_, Some(key)) => once::run(viewer, &key, &form.operation, form.arguments).await?,
    };
    let back = way_back(viewer);
    let answer = match outcome {
        Ok(answer) => answer,
        Err(earlier) => return with_outcome(earlier, sent_before(viewer, earlier, then, &back)),
    };
    Ok(match then {
        Say(_) => see_other(&back),
        GoToList => {
            let list = back.rsplit_once('/').map(|(list, _)| list);
            let list = list.filter(|it| it.starts_with(&viewer.links.home));
            see_other(list.unwrap_or(&back))
        }
        // By its path, since the server may not know the name that this browser calls it.
        OpenLink => {
            let token = answer.text("url").rsplit('/').next().unwrap_or_default();
            see_other(&public_path(viewer.http, format_args!("/pay/{token}")))
        }
        Reveal(member) => with_outcome(
            "revealed",
            secret::show(viewer, member, answer.text(member), &back),
        )?,
    })
}

fn with_outcome(outcome: impl Display, mut page: HttpResponse) -> Result<HttpResponse> {
    let outcome = outcome.to_string().try_into().map_err(Error::internal)?;
    page.headers_mut().insert(OUTCOME, outcome);
    Ok(page)
}

fn sent_before(viewer: &Viewer, earlier: Earlier, then: Then, back: &str) -> HttpResponse {
    let (status, fate, advice) = match earlier {
        Earlier::Done => (200, "went through", ""),
        Earlier::DoneWithOtherValues => (
            409,
            "went through with other values",
            " If you mean both, send these from the form again.",
        ),
        Earlier::Unknown => (
            409,
            "may have gone through",
            " Look for it before you send it from the form again.",
        ),
    };
    let content = html! {
        p.soft role="alert" {
            "This form was sent before, and " (fate) ". Nothing more was done." (advice)
            @if let Reveal(member) = then { " Its " (member) " is shown only once. If you lack it, make a new " (member) "." }
        }
        a.button href=(back) { "Go back" }
    };
    let page = Page::notice("Already sent", &content);
    let page = layout::plain(viewer.http, &page, None, access::is_hosted(viewer.pipeline));
    layout::with_status(status, page)
}

/// The page that the form was on, if it is one of this business's.
fn way_back(viewer: &Viewer) -> String {
    let home = viewer.links.home.clone();
    request::header(viewer.http, header::REFERER)
        .and_then(|referer| Url::parse(&referer).ok())
        .map(|url| url[Position::BeforePath..Position::AfterQuery].to_owned())
        .filter(|address| address.starts_with(&home))
        .unwrap_or(home)
}
