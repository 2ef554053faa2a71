//! Who is looking, and which businesses they may see.

use actix_web::http::header::{self, HeaderValue};
use actix_web::web::Data;
use actix_web::{HttpRequest, HttpResponse};
use percent_encoding::{NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};

use super::links::{Links, see_other};
use crate::engine::access::token::Token;
use crate::engine::business::BusinessId;
use crate::http::prefix::public_path;
use crate::http::request;
use crate::operation::Pipeline;
use crate::primitives::error::{Code, Error, Result};

/// It holds the token itself, so there is no session to store, and any server can check it.
const COOKIE: &str = "playmoney_token";

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Visitor {
    /// Anyone on a local server, and the admin on a hosted one.
    Overseer,
    Owner(BusinessId),
    Stranger,
}

impl Visitor {
    pub async fn of(http: &HttpRequest, pipeline: &Pipeline) -> Result<Self> {
        if !is_hosted(pipeline) {
            return Ok(Self::Overseer);
        }
        match request::bearer(http).ok().or_else(|| token_in_cookie(http)) {
            Some(token) => Self::holding(&token, pipeline).await,
            None => Ok(Self::Stranger),
        }
    }

    async fn holding(token: &Token, pipeline: &Pipeline) -> Result<Self> {
        if pipeline.engine.setup.admin_token.as_ref() == Some(token) {
            return Ok(Self::Overseer);
        }
        let tenant = pipeline.engine.find(token).await?;
        Ok(tenant.map_or(Self::Stranger, |tenant| Self::Owner(tenant.id)))
    }
}

pub fn is_hosted(pipeline: &Pipeline) -> bool {
    pipeline.engine.setup.admin_token.is_some()
}

fn token_in_cookie(http: &HttpRequest) -> Option<Token> {
    let cookies = request::header(http, header::COOKIE)?;
    let value = cookies
        .split(';')
        .find_map(|cookie| cookie.trim().strip_prefix(COOKIE)?.strip_prefix('='))?;
    Token::parse(&percent_decode_str(value).decode_utf8_lossy()).ok()
}

/// The page that the person came for, if the form names one of the dashboard's.
pub fn next_page(http: &HttpRequest, form: &[u8]) -> Option<String> {
    let (_, next) = form_urlencoded::parse(form).find(|(name, _)| name == "next")?;
    let is_ours = next.starts_with(&public_path(http, "/_dashboard/"))
        && next.bytes().all(|byte| byte.is_ascii_graphic());
    is_ours.then(|| next.into())
}

/// Goes to `next`, or else to the typed token's business. It never opens one, so a typing error leaves nothing behind.
pub async fn sign_in(
    http: &HttpRequest,
    pipeline: &Pipeline,
    form: &[u8],
    next: Option<&str>,
) -> Result<HttpResponse> {
    let typed = form_urlencoded::parse(form).find(|(name, _)| name == "token");
    let secret = typed.as_ref().map_or("", |(_, secret)| secret.trim());
    let holder = match Token::parse(secret) {
        Ok(token) => Visitor::holding(&token, pipeline).await?,
        Err(_) => Visitor::Stranger,
    };
    let sees_all = Visitor::of(http, pipeline).await? == Visitor::Overseer;
    let response = match holder {
        Visitor::Overseer => see_other(next.unwrap_or(&public_path(http, "/"))),
        Visitor::Owner(id) => see_other(next.unwrap_or(&Links::of(http, id).home)),
        Visitor::Stranger => {
            let code = if sees_all {
                Code::NotFound
            } else {
                Code::Unauthorized
            };
            return Err(code.because("No business on this server has this token."));
        }
    };
    if sees_all {
        return Ok(response);
    }
    let value = utf8_percent_encode(secret, NON_ALPHANUMERIC).to_string();
    with_cookie(response, http, pipeline, &value)
}

pub async fn sign_out(http: HttpRequest, pipeline: Data<Pipeline>) -> Result<HttpResponse> {
    with_cookie(
        see_other(&public_path(&http, "/")),
        &http,
        &pipeline,
        "; Max-Age=0",
    )
}

fn with_cookie(
    mut response: HttpResponse,
    http: &HttpRequest,
    pipeline: &Pipeline,
    value: &str,
) -> Result<HttpResponse> {
    let is_secure = pipeline.engine.setup.url.starts_with("https:");
    let secure = if is_secure { "; Secure" } else { "" };
    let path = public_path(http, "/");
    let cookie = format!("{COOKIE}={value}; Path={path}; HttpOnly; SameSite=Strict{secure}");
    let cookie = HeaderValue::try_from(cookie).map_err(Error::internal)?;
    response.headers_mut().insert(header::SET_COOKIE, cookie);
    Ok(response)
}
