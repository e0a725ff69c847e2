//! Tests of the library's interface and of the real binary, in one program so that it links once.
#![allow(clippy::unwrap_used, reason = "a test's helpers fail by panicking, as it does")]

mod ais;
mod architecture;
#[cfg(unix)]
mod backup;
mod book_properties;
#[cfg(unix)]
mod bots;
mod changes;
mod coach;
mod coming_and_going;
mod commands;
mod corrections;
mod daily;
#[cfg(unix)]
mod docs;
mod endings;
mod formats;
mod gods;
mod identity;
mod league;
mod line_mode;
#[cfg(all(unix, feature = "net"))]
mod net;
mod people;
mod reasons;
mod records;
#[cfg(unix)]
mod review_screen;
mod rules;
#[cfg(unix)]
mod saving;
mod scorepad;
#[cfg(unix)]
mod screens;
mod signs;
mod support;
#[cfg(unix)]
mod terminal;
#[cfg(unix)]
mod transcripts;
