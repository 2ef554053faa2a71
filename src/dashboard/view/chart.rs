//! A balance over time, drawn with whole numbers only.

use std::fmt::Write;

use maud::{Markup, html};

use super::widgets::in_new_york;
use crate::primitives::money::Currency;
use crate::primitives::time::{self, Timestamp};

const HEIGHT: i64 = 1_000;
const BANDS: i64 = 4;

/// `samples` are evenly spaced, oldest first.
pub fn draw(title: &str, samples: &[(Timestamp, i64)], currency: Currency) -> Markup {
    let (Some(&(start, first)), Some(&(end, last))) = (samples.first(), samples.last()) else {
        return html! {};
    };
    let balances = || samples.iter().map(|&(_, balance)| balance).chain([0]);
    let (lowest, highest) = (balances().min().unwrap_or(0), balances().max().unwrap_or(0));
    // Zero is on a line of the grid, which can cost a band.
    let band = round_up(highest.saturating_sub(lowest) / (BANDS - i64::from(lowest < 0)) + 1);
    let bottom = lowest.div_euclid(band);
    let y_of = |balance| {
        let [balance, band, bottom, height] = [balance, band, bottom, HEIGHT].map(i128::from);
        height - (balance - bottom * band) * height / (band * i128::from(BANDS))
    };
    let mut line = String::new();
    for (place, &(_, balance)) in samples.iter().enumerate() {
        let y = y_of(balance);
        let step = if place == 0 { "M0 " } else { "V" };
        write!(line, "{step}{y}h1").ok();
    }
    let format = match end.since(start) {
        span if span > time::DAY * 360 => "%b %Y",
        span if span > time::DAY * 5 => "%b %-d",
        span if span > time::DAY / 24 => "%a %H:%M",
        _ => "%H:%M:%S",
    };
    let summary = format!(
        "{title} went from {} to {}",
        currency.show(first),
        currency.show(last)
    );
    let ticks = (0..5).filter_map(|quarter| samples.get(quarter * (samples.len() - 1) / 4));
    html! {
        p.caption { (title) }
        div.chart role="img" aria-label=(summary) {
            div.scale {
                @for level in (bottom..=bottom + BANDS).rev() { span { (currency.show(band.saturating_mul(level)).trim_end_matches(".00")) } }
            }
            div.plot {
                svg viewBox={ "0 0 " (samples.len()) " " (HEIGHT) } preserveAspectRatio="none" {
                    linearGradient #fade x2="0" y2="1" { stop {} stop offset="1" {} }
                    path.area d={ (line) "V" (y_of(0)) "H0z" } {}
                    @if lowest < 0 { path.zero d={ "M0 " (y_of(0)) "h" (samples.len()) } {} }
                    path.line d=(line) {}
                }
                @for &(moment, balance) in samples {
                    i data-tip={ (currency.show(balance)) "\n" (in_new_york(moment, format)) } {}
                }
            }
            div.ticks { @for &(moment, _) in ticks { span { (in_new_york(moment, format)) } } }
        }
    }
}

/// The next number that is easy to read on an axis.
fn round_up(units: i64) -> i64 {
    let tenth = 10_i64.pow(units.max(100).ilog10() - 1);
    let steps = [10, 15, 20, 25, 30, 40, 50, 60, 80, 100].map(|step| tenth.saturating_mul(step));
    steps
        .into_iter()
        .find(|&step| step >= units)
        .unwrap_or(units)
}
