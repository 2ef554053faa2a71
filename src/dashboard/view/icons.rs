//! Line drawings on a grid of 16, named after the pages that they stand for.

use maud::{Markup, html};

pub fn icon(slug: &str) -> Markup {
    let path = match slug {
        "requests" => "M1.5 8h3l2-5 3 10 2-5h3",
        "faults" => "M9 1.5 3 9h4.5L7 14.5 13 7H8.5z",
        "audit" => {
            "M8 1.5l5.5 2V8c0 3-2.5 5.5-5.5 6.5C5 13.5 2.5 11 2.5 8V3.5zM5.8 8l1.6 1.6 2.8-3.2"
        }
        "ledger" => "M2 3.5h12M8 3.5v10M3 7h2.5M3 10h2.5M10.5 7H13",
        "payments" | "payment-intents" => "M14 2 7 9M14 2l-4.5 12L7 9 2 6.5z",
        "payables" | "checkout-sessions" => {
            "M3.5 2h9v12l-2.25-1.5L8 14l-2.25-1.5L3.5 14zM6 5.5h4M6 8.5h4"
        }
        "invoices" => "M3.5 2h6l3 3v9h-9zM6 8h4M6 11h4",
        "contacts" | "customers" => {
            "M8 8a2.75 2.75 0 1 0 0-5.5A2.75 2.75 0 0 0 8 8zM2.5 14c.5-4.5 10.5-4.5 11 0"
        }
        "balance-transactions" | "balance-changes" => "M5 13.5v-11L2.5 5M11 2.5v11l2.5-2.5",
        "bank-accounts" | "payouts" => "M2 6l6-4 6 4zM4 8.5v3M8 8.5v3M12 8.5v3M2 14h12",
        "accounts" => "M2 4.5h12V13H2zM2 4.5 11 2v2.5M10.5 8.75h1",
        "transactions" | "refunds" => "M2.5 5h11L11 2.5M13.5 11h-11L5 13.5",
        "cards" | "charges" => "M1.5 3.5h13v9h-13zM1.5 6.5h13M4 10h2.5",
        "disputes" => "M8 2l6.5 11.5h-13zM8 6.5v3M8 11.5v.01",
        "products" => "M8 1.5l6 3v7l-6 3-6-3v-7zM2 4.5l6 3 6-3M8 7.5v7",
        "other-apis" => "M8 3v10M3 8h10",
        "data" => "M8 2v8M5 7l3 3 3-3M2.5 10.5v3h11v-3",
        "settings" => "M2 4.5h12M2 11.5h12M5.5 2.5v4M10.5 9.5v4",
        "events" => "M3 11.5c1.5-2 0-9 5-9s3.5 7 5 9zM6.75 14h2.5",
        "deliveries" => "M1.5 3.5h13v9h-13zM1.5 4 8 9l6.5-5",
        "endpoints" => "M6 1.5v3M10 1.5v3M4 4.5h8V7a4 4 0 0 1-8 0zM8 11v3.5",
        _ => "M2 2h5v5H2zM9 2h5v5H9zM2 9h5v5H2zM9 9h5v5H9z",
    };
    html! { svg.icon viewBox="0 0 16 16" aria-hidden="true" { path d=(path) {} } }
}
