//! When an ACH entry leaves and arrives.

use jiff::civil::{Date, Weekday};
use jiff::tz::TimeZone;
use jiff::{SignedDuration, Timestamp};

static NEW_YORK: TimeZone = jiff::tz::get!("America/New_York");

/// An hour and a minute.
type Clock = (i8, i8);

/// Each cutoff, the banking days that its entries travel, and when they arrive.
const STANDARD: &[(Clock, usize, Clock)] = &[((17, 0), 2, (8, 30))];
const SAME_DAY: &[(Clock, usize, Clock)] = &[
    ((10, 30), 0, (13, 0)),
    ((14, 45), 0, (17, 0)),
    ((16, 45), 0, (18, 0)),
];

#[derive(Clone, Copy)]
pub struct Journey {
    pub leaves: Timestamp,
    pub arrives: Timestamp,
}

impl Journey {
    pub fn starting(now: Timestamp, same_day: bool) -> Self {
        let windows = if same_day { SAME_DAY } else { STANDARD };
        banking_days(NEW_YORK.to_datetime(now).date())
            .flat_map(|day| {
                windows.iter().map(move |&(cutoff, days, arrival)| Self {
                    leaves: at(day, cutoff),
                    arrives: at(banking_days(day).nth(days).unwrap(), arrival),
                })
            })
            .find(|journey| journey.leaves >= now + SignedDuration::from_mins(1))
            .unwrap()
    }

    /// When a late return comes back.
    pub fn returns(self) -> Timestamp {
        late_return(self.arrives)
    }
}

pub fn late_return(arrival: Timestamp) -> Timestamp {
    let arrival = NEW_YORK.to_datetime(arrival);
    let day = banking_days(arrival.date().tomorrow().unwrap()).nth(1);
    let moment = day.unwrap().to_datetime(arrival.time());
    NEW_YORK.to_timestamp(moment).unwrap()
}

fn at(day: Date, (hour, minute): Clock) -> Timestamp {
    NEW_YORK.to_timestamp(day.at(hour, minute, 0, 0)).unwrap()
}

fn banking_days(from: Date) -> impl Iterator<Item = Date> {
    std::iter::successors(Some(from), |day| day.tomorrow().ok()).filter(|&day| is_open(day))
}

fn is_open(day: Date) -> bool {
    let is_fixed_holiday = |day: Date| {
        [(1, 1), (6, 19), (7, 4), (11, 11), (12, 25)].contains(&(day.month(), day.day()))
    };
    match (day.weekday(), day.month(), day.day()) {
        (Weekday::Saturday | Weekday::Sunday, ..)
        | (Weekday::Monday, 1 | 2, 15..=21)
        | (Weekday::Monday, 5, 25..)
        | (Weekday::Monday, 9, ..=7)
        | (Weekday::Monday, 10, 8..=14)
        | (Weekday::Thursday, 11, 22..=28) => false,
        (Weekday::Monday, ..) if is_fixed_holiday(day.yesterday().unwrap()) => false,
        _ => !is_fixed_holiday(day),
    }
}

pub fn date_of(moment: Timestamp) -> Date {
    NEW_YORK.to_datetime(moment).date()
}

pub fn end_of(day: Date) -> Timestamp {
    at(day.tomorrow().unwrap(), (0, 0))
}
