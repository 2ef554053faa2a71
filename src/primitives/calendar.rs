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
