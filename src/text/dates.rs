//! Days and times, as people and file names have them.

pub(crate) use time::Date;
use time::{Month, OffsetDateTime};

use super::quote;

fn local_now() -> OffsetDateTime {
    OffsetDateTime::now_local().unwrap_or_else(|_| OffsetDateTime::now_utc())
}

pub(crate) fn today() -> Date {
    local_now().date()
}

pub(crate) fn until_tomorrow() -> std::time::Duration {
    (time::Time::MAX - local_now().time()).unsigned_abs()
}

/// "2026-12-31 18:05:00", by this machine's clock and zone.
pub(crate) fn local_time() -> String {
    stamp(local_now(), " ", ":")
}

/// The time in UTC, with `t` after the day and `colon` between the rest: "2026-12-31T18:05:00Z".
pub(crate) fn utc_time(t: &str, colon: &str) -> String {
    stamp(OffsetDateTime::now_utc(), t, colon) + "Z"
}

fn stamp(time: OffsetDateTime, t: &str, colon: &str) -> String {
    let (hour, minute, second) = time.to_hms();
    format!("{}{t}{hour:02}{colon}{minute:02}{colon}{second:02}", time.date())
}

pub(crate) fn parse_date(text: &str) -> Result<Date, String> {
    let read = || {
        let (year, rest) = text.trim().split_once('-').filter(|_| !text.contains('+'))?;
        let (month, day) = rest.split_once('-')?;
        let month = Month::try_from(month.parse::<u8>().ok()?).ok()?;
        Date::from_calendar_date(year.parse().ok()?, month, day.parse().ok()?).ok()
    };
    read()
        .filter(|date| date.year() >= 1000)
        .ok_or_else(|| format!("{} is no date: give one as 2026-12-31", quote(text)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_real_days_are_read_and_times_are_written_to_sort() {
        let day = parse_date(" 2028-2-29 ").unwrap();
        assert_eq!(
            stamp(day.with_hms(7, 5, 0).unwrap().assume_utc(), "T", ":"),
            "2028-02-29T07:05:00"
        );
        for text in
            ["2026-02-29", "26-12-31", "2026-13-01", "2026-+1-01", "2026-12", "2026-12-31-1"]
        {
            assert!(parse_date(text).is_err(), "{text}");
        }
    }
}
