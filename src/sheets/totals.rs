//! What a sheet comes to, for a person to compare with the sheet's own total.

use super::fields::Kind;
use super::numbers::{shown, sum};
use super::report::Log;
use super::statuses::Status;
use crate::primitives::text::counted;

#[derive(Default)]
pub struct Totals {
    bills: Sum,
    invoices: Sum,
    left_out: Sum,
}

/// In cents, but for the count.
#[derive(Default)]
struct Sum {
    count: usize,
    total: i64,
    unpaid: i64,
    void: i64,
}

impl Totals {
    pub fn add(&mut self, kind: Kind, status: Status, total: i64, paid: i64) {
        let sum = match kind {
            Kind::Bill => &mut self.bills,
            Kind::Invoice => &mut self.invoices,
        };
        sum.count += 1;
        sum.total += total;
        match status {
            Status::Void => sum.void += total,
            _ => sum.unpaid += total - paid,
        }
    }

    pub fn leave_out(&mut self, total: i64) {
        self.left_out.count += 1;
        self.left_out.total = self.left_out.total.saturating_add(total);
    }

    /// `stated` is the line and the cents of the sheet's own total.
    pub fn report(&self, expected: Option<Kind>, stated: Option<(u64, i64)>, log: &mut Log) {
        let is_empty = self.bills.count + self.invoices.count == 0;
        for (kind, sum) in [(Kind::Bill, &self.bills), (Kind::Invoice, &self.invoices)] {
            if sum.count > 0 || (is_empty && expected == Some(kind)) {
                let count = counted(sum.count, &kind.to_string());
                let (total, unpaid) = (shown(sum.total), shown(sum.unpaid));
                let void = (sum.void > 0).then(|| format!(" and {} is void", shown(sum.void)));
                let void = void.unwrap_or_default();
                log.total(format!(
                    "{count} for {total}, of which {unpaid} is unpaid{void}."
                ));
            }
        }
        let all = shown(sum([
            self.bills.total,
            self.invoices.total,
            self.left_out.total,
        ]));
        if self.left_out.count > 0 {
            let (count, rest) = (self.left_out.count, shown(self.left_out.total));
            log.total(format!(
                "Not loaded: {count} for {rest}. All rows come to {all}."
            ));
        }
        match stated.map(|(line, cents)| (line, shown(cents))) {
            Some((line, stated)) if stated == all => {
                log.note(line, "The sheet's own total agrees.");
            }
            Some((line, stated)) => {
                let note =
                    format!("The sheet's own total is {stated}, but its rows come to {all}.");
                log.note(line, note);
            }
            None => {}
        }
    }
}
