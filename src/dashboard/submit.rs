//! Carrying out a posted form.

use actix_web::HttpResponse;
use actix_web::http::header;
use url::{Position, Url};

use super::actions::Then::{GoToList, OpenLink, Reveal, Say};
use super::actions::then;
use super::form::Form;
use super::links::see_other;
use super::pages::secret;
use super::view::json::Members;
use super::viewer::Viewer;
use crate::http::prefix::public_path;
use crate::http::request;
use crate::primitives::error::{Error, Result};

pub async fn perform(viewer: &Viewer<'_>, body: &[u8]) -> Result<HttpResponse> {
    let Form {
        operation,
        key,
        arguments,
    } = Form::read(body)?;
    let then = then(&operation)
        .ok_or_else(|| Error::invalid("operation", "is not one that the dashboard offers"))?;
    let answer = viewer.call_with_key(&operation, key, arguments).await?;
    let back = way_back(viewer);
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
        Reveal(member) => secret::show(viewer, member, answer.text(member), &back),
    })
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
