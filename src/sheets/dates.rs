//! Dates as sheets show them: `03/04/2027`, `3-Mar-27`, `2027-03-04 09:00`.

use jiff::civil::Date;
use unicode_normalization::UnicodeNormalization;

use super::options::DateOrder;
use crate::fixtures::date_readings;
use crate::primitives::time::YEARS;

pub enum Spelled {
    /// It can mean one day only, and says nothing of other cells.
    Plain(Date),
    /// Three numbers that do not start with a whole year.
    Numbers([i16; 3]),
}

impl Spelled {
    pub fn of(cell: &str) -> Option<Self> {
        let cell: String = cell.nfkc().collect();
        let is_separator = |it| matches!(it, ' ' | '/' | '.' | '-' | ',');
        let parts = without_time(&cell)
            .split(is_separator)
            .filter(|it| !it.is_empty());
        let parts: Vec<_> = parts.skip_while(|it| is_weekday(it)).collect();
        match parts[..] {
            [packed] if packed.len() == 8 => plain(Date::strptime("%Y%m%d", packed).ok()?),
            // A spreadsheet's own count of days, which shows when a cell has lost its format.
            [days] if days.len() == 5 => {
                let days = jiff::Span::new().days(days.parse::<u16>().ok()?);
                plain(jiff::civil::date(1899, 12, 30).checked_add(days).ok()?)
            }
            [first, second, third] => match [first, second, third].map(str::parse) {
                [Ok(a @ 0..100), Ok(b), Ok(c)] => Some(Self::Numbers([a, b, c])),
                [start, _, end] => {
                    let starts_with_year = start.is_ok_and(|it| it >= 100);
                    let short_year = end.ok().filter(|_| !starts_with_year);
                    let third =
                        short_year.map_or(third.to_owned(), |it| whole_year(it).to_string());
                    let text = [first, second, &third].join(" ").to_lowercase();
                    // Some write September with four letters.
                    let readings = date_readings(&text.replace("sept ", "sep "));
                    readings.first().copied().map(Self::Plain)
                }
            },
            _ => None,
        }
    }

    pub fn value(&self, order: DateOrder) -> Option<Date> {
        let (year, month, day) = match (self, order) {
            (Self::Plain(date), _) => return Some(*date),
            (&Self::Numbers([month, day, year]), DateOrder::Mdy)
            | (&Self::Numbers([day, month, year]), DateOrder::Dmy)
            | (&Self::Numbers([year, month, day]), DateOrder::Ymd) => (year, month, day),
        };
        let date = Date::new(
            whole_year(year),
            month.try_into().ok()?,
            day.try_into().ok()?,
        );
        date.ok().filter(|it| YEARS.contains(&it.year()))
    }

    /// The order, if only one of day first and month first gives a date.
    pub fn shown_order(&self) -> Option<DateOrder> {
        match [DateOrder::Mdy, DateOrder::Dmy].map(|it| self.value(it)) {
            [Some(_), None] => Some(DateOrder::Mdy),
            [None, Some(_)] => Some(DateOrder::Dmy),
            _ => None,
        }
    }
}

fn plain(date: Date) -> Option<Spelled> {
    YEARS.contains(&date.year()).then_some(Spelled::Plain(date))
}

fn whole_year(year: i16) -> i16 {
    match year {
        0..70 => 2000 + year,
        70..100 => 1900 + year,
        _ => year,
    }
}

/// The day is taken as it is written, whatever zone follows it.
fn without_time(cell: &str) -> &str {
    let before_colon = cell.split_once(':').map(|it| it.0);
    before_colon.map_or(cell, |it| {
        it.trim_end_matches(|it: char| it.is_ascii_digit())
            .trim_end_matches(['T', ' '])
    })
}

fn is_weekday(word: &str) -> bool {
    let word = word.to_lowercase();
    ["mon", "tue", "wed", "thu", "fri", "sat", "sun"]
        .iter()
        .any(|it| word.starts_with(it))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_spelling_gives_its_day() {
        for cell in [
            "2027-03-14",
            "2027/3/14",
            "2027-03-14T23:30:00-08:00",
            "20270314",
            "46460",
            "3/14/27",
            "03.14.2027 9:05 PM",
            "14 Mar 2027",
            "14-MAR-27",
            "Sunday, March 14th, 2027",
        ] {
            let date = Spelled::of(cell).and_then(|it| it.value(DateOrder::Mdy));
            assert_eq!(date, Some(jiff::civil::date(2027, 3, 14)), "{cell}");
        }
    }

    #[test]
    fn what_is_no_day_gives_none() {
        for cell in [
            "soon",
            "2/30/2027",
            "March 2027",
            "1/2/3/4",
            "1/2/1850",
            "Net 30",
        ] {
            assert_eq!(
                Spelled::of(cell).and_then(|it| it.value(DateOrder::Mdy)),
                None,
                "{cell}"
            );
        }
    }
}
