//! The way to the APIs that the menu leaves out, because the business has not used them.

use maud::html;

use crate::dashboard::collections::{self, Group};
use crate::dashboard::usage::Usage;
use crate::dashboard::view::layout::Page;
use crate::dashboard::view::widgets;
use crate::dashboard::viewer::Viewer;

pub fn show(viewer: &Viewer, usage: &Usage) -> Page {
    let pages_of = |api: Group| {
        let pages = collections::ALL
            .iter()
            .filter(|it| it.group == api && it.is_in_menu);
        html! {
            div.fields {
                p.soft.wide { (about(api)) }
                @for it in pages { a.button href=(viewer.links.to(format_args!("/{}", it.slug))) { (it.title) } }
            }
        }
    };
    let content = html! {
        @for api in usage.hidden() { (widgets::card(&api.to_string(), None, &pages_of(api))) }
        @if usage.hidden().next().is_none() { p.empty { "The menu has them all." } }
    };
    Page::headed(
        "Other APIs",
        "An API joins the menu and the overview once this business has used it.",
        &content,
    )
}

fn about(api: Group) -> &'static str {
    match api {
        Group::Cleo => "Bills, invoices and ACH payments.",
        Group::Penny => "Bank accounts, transfers and virtual cards.",
        Group::Stripe => "Card payments, Checkout, refunds and disputes.",
        Group::Webhooks => "",
    }
}
