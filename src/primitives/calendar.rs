//! New York time and the Federal Reserve's banking days.

use jiff::civil::{Date, Time, Weekday};
use jiff::tz::TimeZone;

use super::error::Result;
use super::time::Timestamp;

/// Compiled in, so that no answer depends on the machine's time zone files.
static NEW_YORK: TimeZone = jiff::tz::get!("America/New_York");

pub fn date_of(instant: Timestamp) -> Date {
    NEW_YORK.to_datetime(instant.into()).date()
}

pub fn time_of(instant: Timestamp) -> Time {
    NEW_YORK.to_datetime(instant.into()).time()
}

pub fn instant(date: Date, time: Time) -> Result<Timestamp> {
    Ok(NEW_YORK.to_timestamp(date.to_datetime(time))?.into())
}

pub fn start_of(date: Date) -> Result<Timestamp> {
    instant(date, Time::midnight())
}

pub fn is_banking_day(date: Date) -> bool {
    match date.weekday() {
        Weekday::Saturday | Weekday::Sunday => false,
        // A Sunday holiday closes Monday. A Saturday holiday leaves Friday open.
        Weekday::Monday => !is_holiday(date) && !date.yesterday().is_ok_and(is_holiday),
        _ => !is_holiday(date),
    }
}

pub fn banking_days_after(mut date: Date, days: u8) -> Result<Date> {
    for _ in 0..days {
        date = date.tomorrow()?;
        while !is_banking_day(date) {
            date = date.tomorrow()?;
        }
    }
    Ok(date)
}

#[expect(clippy::unnested_or_patterns, reason = "a line for each holiday")]
fn is_holiday(date: Date) -> bool {
    use Weekday::{Monday, Thursday};
    match (date.month(), date.day(), date.weekday()) {
        (1, 1, _)                      // New Year's Day
        | (1, 15..=21, Monday)         // Martin Luther King Jr. Day
        | (2, 15..=21, Monday)         // Washington's Birthday
        | (5, 25..=31, Monday)         // Memorial Day
        | (7, 4, _)                    // Independence Day
        | (9, 1..=7, Monday)           // Labor Day
        | (10, 8..=14, Monday)         // Columbus Day
        | (11, 11, _)                  // Veterans Day
        | (11, 22..=28, Thursday)      // Thanksgiving
        | (12, 25, _) => true,         // Christmas
        (6, 19, _) => date.year() >= 2021, // Juneteenth
        _ => false,
    }
}

#[cfg(test)]
mod tests {
    use jiff::ToSpan;
    use jiff::civil::date;

    use super::*;

    /// The weekdays on which the Federal Reserve Banks close, by its holiday schedule (K.8).
    const CLOSED: [(i16, &str); 9] = [
        (
            2020,
            "01-01 01-20 02-17 05-25 09-07 10-12 11-11 11-26 12-25",
        ),
        (
            2021,
            "01-01 01-18 02-15 05-31 07-05 09-06 10-11 11-11 11-25",
        ),
        (
            2022,
            "01-17 02-21 05-30 06-20 07-04 09-05 10-10 11-11 11-24 12-26",
        ),
        (
            2023,
            "01-02 01-16 02-20 05-29 06-19 07-04 09-04 10-09 11-23 12-25",
        ),
        (
            2024,
            "01-01 01-15 02-19 05-27 06-19 07-04 09-02 10-14 11-11 11-28 12-25",
        ),
        (
            2025,
            "01-01 01-20 02-17 05-26 06-19 07-04 09-01 10-13 11-11 11-27 12-25",
        ),
        (
            2026,
            "01-01 01-19 02-16 05-25 06-19 09-07 10-12 11-11 11-26 12-25",
        ),
        (
            2027,
            "01-01 01-18 02-15 05-31 07-05 09-06 10-11 11-11 11-25",
        ),
        (
            2028,
            "01-17 02-21 05-29 06-19 07-04 09-04 10-09 11-23 12-25",
        ),
    ];

    #[test]
    fn banks_close_on_weekends_and_the_federal_reserves_holidays_only() {
        for (year, holidays) in CLOSED {
            for day in date(year, 1, 1)
                .series(1.day())
                .take_while(|day| day.year() == year)
            {
                let is_weekend = matches!(day.weekday(), Weekday::Saturday | Weekday::Sunday);
                let is_listed = holidays.contains(&day.strftime("%m-%d").to_string());
                assert_eq!(is_banking_day(day), !is_weekend && !is_listed, "{day}");
            }
        }
    }

    #[test]
    fn the_days_when_the_clocks_change_have_23_and_25_hours() {
        for (day, hours) in [
            (date(2027, 3, 14), 23),
            (date(2027, 11, 7), 25),
            (date(2200, 3, 9), 23),
        ] {
            let [start, end] = [day, day + 1.day()].map(|day| start_of(day).unwrap());
            assert_eq!(end.since(start).as_secs(), hours * 3_600, "{day}");
        }
    }

    #[test]
    fn the_date_is_new_yorks() {
        let day_of = |instant: &str| date_of(instant.parse().unwrap());
        assert_eq!(day_of("2027-01-05T04:59:59Z"), date(2027, 1, 4));
        assert_eq!(day_of("2027-01-05T05:00:00Z"), date(2027, 1, 5));
    }
}
