//! What surrounds a page's content.

use actix_web::http::StatusCode;
use actix_web::{HttpRequest, HttpResponse};
use maud::{Markup, html};
use serde_json::json;
use strum::VariantArray;

use super::icons::icon;
use super::{controls, widgets};
use crate::dashboard::access;
use crate::dashboard::assets::{ICON, SCRIPT, SCRIPTS, STYLE};
use crate::dashboard::collections::{self, Group};
use crate::dashboard::links::{BUSINESSES, SIGN_IN, SIGN_OUT};
use crate::dashboard::usage::Usage;
use crate::dashboard::viewer::Viewer;
use crate::engine::books::Books;
use crate::engine::business::Settings;
use crate::engine::faults::Action;
use crate::engine::pending::parking;
use crate::http::page;
use crate::http::prefix::public_path;
use crate::primitives::error::{Error, Result};
use crate::primitives::time::Timestamp;

const SECTIONS: &[(&str, &str)] = &[
    ("", "Overview"),
    ("requests", "Requests"),
    ("faults", "Faults"),
    ("audit", "Audit"),
    ("ledger", "Ledger"),
    ("data", "Import and export"),
    ("settings", "Settings"),
];

pub struct Page {
    pub title: String,
    pub content: Markup,
    /// Where to ask for it again, if not where it was asked for.
    pub address: Option<String>,
}

impl Page {
    pub fn new(title: &str, content: Markup) -> Self {
        let title = title.to_owned();
        Self {
            title,
            content,
            address: None,
        }
    }

    /// A page that starts with its title, and a line on what it is for.
    pub fn headed(title: &str, about: &str, content: &Markup) -> Self {
        let text =
            html! { h1 { (title) } @if !about.is_empty() { p.soft { (widgets::prose(about)) } } };
        Self::new(title, html! { header.heading { div { (text) } } (content) })
    }

    /// A page of one small card.
    pub fn notice(title: &str, content: &Markup) -> Self {
        Self::new(
            title,
            html! { section.card.notice { h1 { (title) } (content) } },
        )
    }
}

/// What every page of a business shows of it.
pub struct Frame {
    settings: Settings,
    now: Timestamp,
    is_frozen: bool,
    armed_rules: usize,
    holds: usize,
    pub usage: Usage,
}

impl Frame {
    pub async fn read(books: &mut Books) -> Result<Self> {
        Ok(Self {
            holds: parking::stopped_by(books, Action::Hold).await?.len(),
            usage: Usage::read(books).await?,
            settings: books.business.settings.clone(),
            now: books.now(),
            is_frozen: books.business.clock.is_frozen(),
            armed_rules: books
                .business
                .fault_rules
                .iter()
                .filter(|rule| !rule.is_spent())
                .count(),
        })
    }

    /// `section` is the entry of the menu to mark, and `address` is where to ask for the page again.
    pub fn around(
        &self,
        viewer: &Viewer,
        section: Option<&str>,
        address: Option<&str>,
        page: &Page,
    ) -> HttpResponse {
        let body = html! {
            a.skip href="#content" { "Skip to the content" }
            div.shell {
                aside {
                    (brand(viewer.http))
                    a.business href=(public_path(viewer.http, BUSINESSES)) title="All businesses" {
                        strong { (self.settings.name.as_str()) }
                        code { (viewer.tenant.id) }
                    }
                    (self.menu(viewer, section))
                    (footer(viewer.http, access::is_hosted(viewer.pipeline)))
                }
                div.pane {
                    (self.toolbar(viewer))
                    main #content tabindex="-1" { (page.content) }
                }
            }
        };
        let title = format!("{} · {}", page.title, self.settings.name.as_str());
        document(
            viewer.http,
            &title,
            page.address.as_deref().or(address),
            &body,
        )
    }

    fn menu(&self, viewer: &Viewer, section: Option<&str>) -> Markup {
        let visited = section.and_then(collections::at).map(|it| it.group);
        let entry = |slug: &str, title: &str| {
            html! {
                a href=(viewer.links.to(format!("/{slug}").trim_end_matches('/'))) aria-current=[(Some(slug) == section).then_some("page")] {
                    (icon(slug)) (title)
                    @if slug == "faults" && self.holds > 0 {
                        span.badge.warn { (self.holds) " held" }
                    } @else if slug == "faults" && self.armed_rules > 0 {
                        span.badge.fault { (self.armed_rules) " armed" }
                    }
                }
            }
        };
        html! {
            nav.menu aria-label="This business" {
                @for (slug, title) in SECTIONS { (entry(slug, title)) }
                @for &group in Group::VARIANTS.iter().filter(|&&it| self.usage.shows(it) || Some(it) == visited) {
                    span.group { (group) }
                    @for it in collections::ALL.iter().filter(|it| it.group == group && it.is_in_menu) { (entry(it.slug, it.title)) }
                }
                @if self.usage.hidden().next().is_some() { (entry("other-apis", "Other APIs")) }
            }
        }
    }

    fn toolbar(&self, viewer: &Viewer) -> Markup {
        let advance = |label, goal| controls::button(viewer, label, "sandbox_advance_clock", &goal);
        let freeze = if self.is_frozen { "Unfreeze" } else { "Freeze" };
        html! {
            header.toolbar {
                form.find action=(viewer.links.to("/find")) role="search" {
                    input type="search" name="q" value=[viewer.parameter("q")] placeholder="Name, id or key" aria-label="Find a name, a memo, a number, an id or an idempotency key" aria-keyshortcuts="/" required;
                }
                div.clock {
                    span.now { (widgets::time(self.now, "%a %b %-d, %Y, %H:%M")) " " abbr.soft title="New York time" { "ET" } }
                    div.joined role="group" aria-label="Move the clock" {
                        (advance("+1 hour", json!({"seconds": 3_600})))
                        (advance("+1 day", json!({"seconds": 86_400})))
                        (advance("Until settled", json!({"untilSettled": true})))
                        (controls::button(viewer, freeze, "sandbox_set_clock", &json!({"frozen": !self.is_frozen})))
                    }
                }
                (widgets::dropdown("Fork", &html! {
                    p.soft { "A fork is a new business, with its own token, that starts as a copy of this one." }
                    (controls::form(viewer, "sandbox_fork_business", &json!({}), &html! { button.primary { "Make a fork" } }))
                }))
                (widgets::dropdown("Reset", &html! {
                    p.soft { "This erases the business's data, keys and journal. Its tokens stay." }
                    (controls::button(viewer, "Reset to the fixture", "sandbox_reset", &json!({})))
                    (controls::button(viewer, "Reset to empty", "sandbox_reset", &json!({"empty": true})))
                }))
            }
        }
    }
}

/// A page that belongs to no business.
pub fn plain(
    http: &HttpRequest,
    page: &Page,
    address: Option<&str>,
    is_signed_in: bool,
) -> HttpResponse {
    let body = html! {
        div.alone {
            header { (brand(http)) (footer(http, is_signed_in)) }
            main #content { (page.content) }
        }
    };
    document(http, &page.title, address, &body)
}

pub fn sign_in(http: &HttpRequest, problem: Option<&str>, next: Option<&str>) -> HttpResponse {
    let content = html! {
        p.soft { "This sandbox is shared. A business's token shows that business, and the admin token shows them all." }
        (token_form(http, "Sign in", next))
        @if let Some(problem) = problem { p.bad role="alert" { (problem) } }
    };
    plain(http, &Page::notice("Sign in", &content), None, false)
}

pub fn token_form(http: &HttpRequest, submit: &str, next: Option<&str>) -> Markup {
    html! {
        form.token method="post" action=(public_path(http, SIGN_IN)) {
            @if let Some(next) = next { input type="hidden" name="next" value=(next); }
            input type="password" name="token" placeholder="Bearer token" aria-label="Bearer token" autocomplete="off" required;
            button.primary { (submit) }
        }
    }
}

pub fn with_status(status: u16, mut page: HttpResponse) -> HttpResponse {
    let status = StatusCode::from_u16(status);
    *page.status_mut() = status.unwrap_or(StatusCode::INTERNAL_SERVER_ERROR);
    page
}

pub fn explanation(error: &Error, way_out: &str) -> Page {
    let content = html! {
        p.soft role="alert" { (widgets::prose(&error.message)) }
        a.button href=(way_out) { "Go back" }
    };
    Page::notice(&widgets::label(&error.code.to_string()), &content)
}

fn brand(http: &HttpRequest) -> Markup {
    html! { a.brand href=(public_path(http, "/")) { img src=(public_path(http, ICON)) alt="" width="24" height="24"; "playmoney" } }
}

fn footer(http: &HttpRequest, is_signed_in: bool) -> Markup {
    html! {
        div.links {
            a href=(public_path(http, "/docs")) { "API reference" }
            @if is_signed_in { form #sign-out method="post" action=(public_path(http, SIGN_OUT)) { button.link { "Sign out" } } }
        }
    }
}

fn document(http: &HttpRequest, title: &str, address: Option<&str>, body: &Markup) -> HttpResponse {
    let head = html! {
        link rel="icon" href=(public_path(http, ICON));
        link rel="stylesheet" href=(public_path(http, STYLE));
        @for (path, _) in SCRIPTS { link rel="modulepreload" href=(public_path(http, path)); }
        script type="module" blocking="render" src=(public_path(http, SCRIPT)) {}
    };
    let body = html! {
        body {
            div #page data-live=[address] { (body) }
            p #paused hidden { "There is news. It waits while you point at a button." }
            p #stale hidden {}
            output #toast {}
        }
    };
    let title = format!("{title} · playmoney");
    page::html(StatusCode::OK, page::document(&title, &head, &body))
}
