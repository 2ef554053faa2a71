//! The dashboard: pages rendered here, which a small script keeps fresh by asking again.
//!
//! Every page and action of a business comes through [`Viewer::begin`], which checks who asks.

mod access;
mod actions;
mod annotations;
mod assets;
mod collections;
mod confirmations;
mod download;
mod form;
mod links;
mod names;
mod offers;
mod once;
mod pages;
mod refusals;
mod search;
mod submit;
mod upload;
mod usage;
mod view;
mod viewer;

use actix_web::web::{self, Bytes, Data, Path, Payload, ServiceConfig};
use actix_web::{HttpRequest, HttpResponse, Resource};

use self::access::Visitor;
use self::links::{BUSINESSES, SIGN_IN, SIGN_OUT};
use self::view::layout;
use self::viewer::Viewer;
use crate::http::prefix::public_path;
use crate::http::response;
use crate::operation::Pipeline;
use crate::primitives::error::{Code, Result};

pub fn configure(config: &mut ServiceConfig) {
    for (path, media_type, text) in assets::all() {
        let send = move || async move { HttpResponse::Ok().content_type(media_type).body(text) };
        config.service(only("GET", path).get(send));
    }
    config
        .service(only("GET", "/").get(entrance))
        .service(only("GET", BUSINESSES).get(entrance))
        .service(only("POST", SIGN_IN).post(sign_in))
        .service(only("POST", SIGN_OUT).post(access::sign_out))
        .service(only("POST", "/_dashboard/{business}/actions").post(act))
        .service(only("POST", "/_dashboard/{business}/upload").post(receive_files))
        .service(only("GET", "/_dashboard/{business}/snapshot").get(send_snapshot))
        .service(only("GET", "/_dashboard/{business}{page:(/.*)?}").get(show));
}

fn only(method: &'static str, path: &str) -> Resource {
    let refuse = move || async move { response::wrong_method(method) };
    web::resource(path).default_service(web::to(refuse))
}

async fn entrance(http: HttpRequest, pipeline: Data<Pipeline>) -> HttpResponse {
    let answer = async {
        let businesses = match Visitor::of(&http, &pipeline).await? {
            Visitor::Stranger => return Ok(layout::sign_in(&http, None, None)),
            Visitor::Owner(id) => return pages::show(&Viewer::to(&http, &pipeline, id), "").await,
            Visitor::Overseer => pages::businesses::Listing::read(&http, &pipeline).await?,
        };
        match businesses.only_one().filter(|_| http.path() == "/") {
            Some(id) => pages::show(&Viewer::to(&http, &pipeline, id), "").await,
            None => Ok(businesses.show(&http, &pipeline)),
        }
    };
    or_explain(&http, &pipeline, None, answer.await)
}

async fn sign_in(
    http: HttpRequest,
    pipeline: Data<Pipeline>,
    form: Result<Bytes, actix_web::Error>,
) -> HttpResponse {
    let next = form
        .as_ref()
        .ok()
        .and_then(|it| access::next_page(&http, it));
    let answer = async { access::sign_in(&http, &pipeline, &whole(form)?, next.as_deref()).await };
    or_explain(&http, &pipeline, next.as_deref(), answer.await)
}

async fn show(
    http: HttpRequest,
    pipeline: Data<Pipeline>,
    path: Path<(String, String)>,
) -> HttpResponse {
    let (business, page) = path.into_inner();
    let answer =
        async { pages::show(&Viewer::begin(&http, &pipeline, &business).await?, &page).await };
    or_explain(&http, &pipeline, Some(&links::own(&http)), answer.await)
}

async fn act(
    http: HttpRequest,
    pipeline: Data<Pipeline>,
    business: Path<String>,
    form: Result<Bytes, actix_web::Error>,
) -> HttpResponse {
    let answer = async {
        let viewer = Viewer::begin(&http, &pipeline, &business).await?;
        submit::perform(&viewer, &whole(form)?).await
    };
    or_explain(&http, &pipeline, None, answer.await)
}

async fn receive_files(
    http: HttpRequest,
    pipeline: Data<Pipeline>,
    business: Path<String>,
    body: Payload,
) -> HttpResponse {
    let answer = async {
        let viewer = Viewer::begin(&http, &pipeline, &business).await?;
        upload::receive(&viewer, body.into_inner()).await
    };
    or_explain(&http, &pipeline, None, answer.await)
}

async fn send_snapshot(
    http: HttpRequest,
    pipeline: Data<Pipeline>,
    business: Path<String>,
) -> HttpResponse {
    let answer =
        async { download::snapshot(&Viewer::begin(&http, &pipeline, &business).await?).await };
    or_explain(&http, &pipeline, None, answer.await)
}

fn whole(form: Result<Bytes, actix_web::Error>) -> Result<Bytes> {
    form.map_err(|cause| {
        Code::ValidationError.because(format!("The form could not be read: {cause}."))
    })
}

/// A person gets a page for an error, where a program would get JSON. `next` is where signing in leads.
fn or_explain(
    http: &HttpRequest,
    pipeline: &Pipeline,
    next: Option<&str>,
    answer: Result<HttpResponse>,
) -> HttpResponse {
    answer.unwrap_or_else(|error| {
        let page = if error.code == Code::Unauthorized && access::is_hosted(pipeline) {
            layout::sign_in(http, Some(&error.message), next)
        } else {
            let page = layout::explanation(&error, &public_path(http, "/"));
            layout::plain(http, &page, None, false)
        };
        layout::with_status(error.status, page)
    })
}
