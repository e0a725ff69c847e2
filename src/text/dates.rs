//! Reading and formatting dates and times.

use std::time::Duration;

use jiff::civil::Time;
pub(crate) use jiff::civil::{Date, DateTime};
use jiff::tz::TimeZone;
use jiff::{Timestamp, ZonedDateTime};

use super::quote;

pub(crate) fn today() -> Date {
    ZonedDateTime::now().date()
}

/// The value of `TZ`, if it names no zone that is known. Dates are then in UTC.
pub(crate) fn unknown_zone() -> Option<String> {
    let name = std::env::var_os("TZ")?;
    TimeZone::try_system().is_err().then(|| name.to_string_lossy().into_owned())
}

pub(crate) fn until_tomorrow() -> Duration {
    ZonedDateTime::now().time().duration_until(Time::MAX).unsigned_abs()
}

/// "2026-12-31 18:05:00", by this machine's clock and zone.
pub(crate) fn local_time() -> String {
    ZonedDateTime::now().strftime("%F %T").to_string()
}

/// The same to a thousandth of a second and with the zone's offset, as in "2026-12-31 18:05:00.250 +0100". Those
/// keep the order of games that a script plays, and of games in different zones.
pub(crate) fn precise_local_time() -> String {
    ZonedDateTime::now().strftime("%F %T%.3f %z").to_string()
}

/// Reads a date, and any time after it. With none that can be read, it is the start of that day.
pub(crate) fn parse_time(text: &str) -> Option<DateTime> {
    let mut words = text.split(|c: char| c.is_whitespace() || c == 'T');
    let date = parse_date(words.next()?).ok()?;
    let time = words.find(|word| !word.is_empty()).and_then(|word| word.parse().ok());
    Some(date.to_datetime(time.unwrap_or(Time::MIN)))
}

/// The seconds east of UTC that a time gives as its last word, if it gives any.
pub(crate) fn parse_offset(time: &str) -> Option<i32> {
    let word = time.split_whitespace().last()?;
    Some(jiff::fmt::strtime::parse("%z", word).ok()?.offset()?.seconds())
}

/// The seconds east of UTC that this machine's zone is now.
pub(crate) fn local_offset() -> i32 {
    ZonedDateTime::now().offset().seconds()
}

/// The time in UTC, in a `strftime` format.
pub(crate) fn utc_time(format: &str) -> String {
    Timestamp::now().strftime(format).to_string()
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{} is no date: give one as 2026-12-31", quote(.0))]
pub(crate) struct DateError(String);

/// A year must have four digits, so that `26-12-31` is not guessed at.
pub(crate) fn parse_date(text: &str) -> Result<Date, DateError> {
    Date::strptime("%Y-%m-%d", text.trim())
        .ok()
        .filter(|date| date.year() >= 1000)
        .ok_or_else(|| DateError(text.into()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_real_days_are_read() {
        assert_eq!(parse_date(" 2028-2-29 ").unwrap().to_string(), "2028-02-29");
        for text in
            ["2026-02-29", "26-12-31", "2026-13-01", "2026-+1-01", "2026-12", "2026-12-31-1"]
        {
            assert!(parse_date(text).is_err(), "{text}");
        }
    }
}
