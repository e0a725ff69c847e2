//! The fuzz targets. Each function feeds bytes to a parser, and panics if an invariant is broken.

#![allow(clippy::unwrap_used, reason = "a target fails by panicking")]

use std::fs;
use std::path::Path;
use std::sync::{Arc, LazyLock};
use std::time::Duration;

use itertools::Itertools;

use crate::ai::BotOptions;
use crate::app::{
    Config, Context, Exit, GameOwner, Keys, Next, Viewer, game_screen, importing, parse_line, words,
};
use crate::coach::{Habit, Origin, OwnMistake, Practice};
use crate::record::{Record, whole_decisions};
use crate::rules::{Game, Pose, Rules, Scorepad};
use crate::session::{LiveGame, Session};
use crate::solver::duel::{Board, file, race};
use crate::solver::{Advisor, WaitForSolver};
use crate::store::{Folders, Ledger, PrefChoices, Renames, saved_games};
use crate::table::View;
use crate::ui::console::{Console, Decoder, MAX_LINE, Message, Reading};
use crate::ui::visit::{Display, Visit};
use crate::{files, house, league, text};

/// A fuzz target, which must accept any bytes.
pub type Target = fn(&[u8]);

/// Each target, by the name of its folder in `tests/data/fuzz`.
pub const TARGETS: &[(&str, Target)] = &[
    ("record", record),
    ("command", command),
    ("keys", keys),
    ("answer", answer),
    ("cache", cache),
    ("rules", rules),
    ("config", config),
    ("pose", pose),
    ("ledger", ledger),
    ("table", table),
    ("scorepad", scorepad),
    ("renames", renames),
    ("backup", backup),
];

/// Checks for Unicode's controls, line separators and bidirectional controls. It must not use the
/// function that cleans text, or it could never fail.
fn assert_no_controls(text: &str) {
    let is_control = |c: char| {
        c.is_control()
            || matches!(c, '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
    };
    assert!(!text.contains(is_control), "{text:?}");
}

fn assert_harmless(message: &str) {
    assert_no_controls(message);
    assert!(message.len() < 1000, "{message}");
}

fn assert_reads_back(record: &Record) {
    let again = Record::parse(record.to_string().as_bytes()).unwrap();
    assert!(again.game() == record.game() && again.header.seats == record.header.seats, "{record}");
}

fn folders_in(home: &Path) -> Folders {
    Folders { data: home.join("data"), config: home.join("config"), cache: home.join("cache") }
}

/// A copy of `good` with bits flipped. Each pair of `bytes` gives a position and an XOR mask.
fn damaged(good: &[u8], bytes: &[u8]) -> Vec<u8> {
    let mut damaged = good.to_vec();
    for [at, flip] in bytes.as_chunks().0 {
        damaged[usize::from(*at) * good.len() / 256] ^= flip;
    }
    damaged
}

/// A record either fails with a short, printable error, or can be narrated, counted for the
/// statistics, and written out so that it parses to the same game.
fn record(bytes: &[u8]) {
    if let Some((_, kept)) = whole_decisions(bytes) {
        assert!(Record::parse(&bytes[..kept]).is_ok());
    }
    let record = match Record::parse(bytes) {
        Ok(record) => record,
        Err(bad) => return assert_harmless(&bad.to_string()),
    };
    for moment in record.history.moments(0) {
        for line in words::narrate(&record.header, &moment) {
            assert_no_controls(&line.text);
        }
    }
    let summary = league::Summary::of(&record);
    let stats = league::Stats::of([(0, &summary)].into_iter(), &[]);
    let pages = [words::book(&stats, league::Period::AllTime), words::stats_in_detail(&stats)];
    let told = pages.map(|page| page.printed().concat()).concat();
    assert_no_controls(&told);
    // An AI is listed by its kind, whatever its seat is called.
    assert!(told.contains(&summary.seats[0].who.name));
    assert_reads_back(&record);
}

/// A command typed in the line mode either parses, or fails with a short, printable error.
fn command(bytes: &[u8]) {
    if let Err(reason) = parse_line(&String::from_utf8_lossy(bytes), &Keys::default()) {
        assert_harmless(&reason.to_string());
    }
}

/// A guest's bytes, in packets whose size the first byte gives.
fn keys(bytes: &[u8]) {
    let Some((size, bytes)) = bytes.split_first() else { return };
    for mut reading in [Reading::keys(), Reading::edited(), Reading::piped()] {
        let packets =
            bytes.chunks(usize::from(*size).max(1)).map(|packet| Message::Bytes(packet.to_vec()));
        let mut echo = String::new();
        let messages: Vec<Message> = packets
            .chain([Message::End])
            .flat_map(|packet| reading.take(Some(packet), &mut echo))
            .collect();
        assert_no_controls(&echo.replace(['\x08', '\n'], ""));
        assert!(messages.len() <= bytes.len() + 1);
        assert!(messages.iter().all(|message| !matches!(message, Message::Line(Some(line)) if line.chars().count() > MAX_LINE)));
    }
    // Whatever state the bytes leave the decoder in, Ctrl-C still gets through.
    let last = Decoder::default().feed(&[bytes, b"\x03"].concat()).pop();
    assert_eq!(last, Some(crate::app::Input::Interrupt));
}

/// A bot's answer either fails to parse, or is a move that the game accepts exactly if `Game::moves` lists it.
fn answer(bytes: &[u8]) {
    static THROWN: LazyLock<Record> =
        LazyLock::new(|| Record::parse(b"farkle 1\nplayer A\nplayer B\nroll 111523").unwrap());
    let mut game = THROWN.game().clone();
    match crate::ai::protocol::answer(bytes, &game) {
        Ok(decision) => {
            assert_eq!(game.moves().contains(&decision.mv), game.play(decision.mv).is_ok());
        }
        Err(reason) => assert_harmless(&reason.to_string()),
    }
}

/// Tries the bytes as a cached solution, and as damage to a valid one. Only the valid file may be accepted.
fn cache(bytes: &[u8]) {
    static GOOD: LazyLock<(Board, Vec<u8>)> = LazyLock::new(|| {
        let board = Board::new(&Rules::default().with_target(100).unwrap()).unwrap();
        let (duel, _) = crate::solver::solve(&board, race, &|_| ()).unwrap();
        (board, file::encode(&duel))
    });
    let (board, good) = &*GOOD;
    for file in [bytes, &damaged(good, bytes)] {
        assert_eq!(file::decode(board, file).is_some(), file == good);
    }
}

/// A rules file either fails with a short, printable error, or can be explained, and written out so
/// that it parses to the same rules.
fn rules(bytes: &[u8]) {
    let read = |bytes: &[u8]| house::file::parse("file", bytes);
    match read(bytes) {
        Ok(rules) => {
            let target = text::commas(rules.settings().target);
            assert!(
                words::rules::explain(&rules, false)
                    .printed()
                    .iter()
                    .any(|line| line.contains(&target))
            );
            assert_eq!(read(house::to_toml(&rules).as_bytes()), Ok(rules));
        }
        Err(reason) => assert_harmless(&reason.to_string()),
    }
}

/// A config either fails with a short, printable error, or gives printable names and a key for each move.
/// The same bytes are tried as `settings.toml`.
fn config(bytes: &[u8]) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("config.toml");
    fs::write(&path, bytes).unwrap();
    if let Err(error) = PrefChoices::remembered(&path) {
        assert_harmless(&error.to_string());
    }
    match Config::open(&path) {
        Ok(Config { names, keys, .. }) => {
            for name in names.iter().flatten() {
                assert_harmless(name);
            }
            for word in ["roll", "stay", "take", "pass", "quit"] {
                assert!(keys.letter(word).is_some_and(|letter| keys.means(letter, word)));
            }
        }
        Err(error) => assert_harmless(&error.to_string()),
    }
}

/// A position as the `hint` command takes it, written `PRESET;SCORE;POT;HELD;THROW`. A THROW of `offer`
/// means that the pot was farkled. The position is either rejected, or its best advised move is legal.
fn pose(bytes: &[u8]) {
    let text = String::from_utf8_lossy(bytes);
    let [preset, score, pot, held, throw] = text.split(';').collect::<Vec<_>>()[..] else { return };
    let posed = || {
        let pad = Scorepad::new(&[(text::parse_score(score).ok()?, true), (500, true)]).ok()?;
        let pose = Pose {
            pot: text::parse_number(pot).ok(),
            held: held.parse().ok()?,
            throw: throw.parse().ok().filter(|_| !throw.is_empty()),
            offer: throw == "offer",
        };
        Game::from_scorepad(house::preset(preset)?, pad).ok()?.posed(pose).ok()
    };
    if let Some(view) = posed().map(View::from) {
        let advice = Advisor::impatient().advise(&view);
        for line in words::hint(&view, &advice).iter() {
            assert_harmless(line);
        }
        assert!(view.check(advice.moves[0].decision).is_ok());
    }
}

/// Tries the bytes as a ledger, as damage to a valid ledger, and as the list of practised mistakes. No
/// ledger may change a saved game's statistics, and only a mistake's own line may remove it from practice.
fn ledger(bytes: &[u8]) {
    let home = tempfile::tempdir().unwrap();
    let folders = folders_in(home.path());
    let game = folders.games().join("a");
    let file = folders.cache.join("ledger");
    files::write_best_effort(&game, b"farkle 1\nplayer A\nplayer B\nroll 111523\nstay\n");
    let truth = Ledger::counted(&folders).unwrap().games;
    for ledger in [&damaged(&fs::read(&file).unwrap(), bytes), bytes] {
        fs::write(&file, ledger).unwrap();
        assert_eq!(Ledger::counted(&folders).unwrap().games, truth);
    }

    fs::write(&file, bytes).unwrap();
    let own = [OwnMistake { game, step: 1, habit: Habit::KeptTooMany }].into_iter();
    let rules = Rules::default();
    let habits = std::iter::empty();
    let mut practice =
        Practice::new("A", rules, habits, own, Some(file), 0.into(), Advisor::impatient());
    if !String::from_utf8_lossy(bytes).contains("\n1 a") {
        assert_ne!(practice.next().unwrap().1.origin, Origin::Fresh);
    }
}

/// Tries the bytes as a hosted table's file. The file is either set aside, or the table's first
/// member can come back and play. All output must be short and printable.
fn table(bytes: &[u8]) {
    let folder = tempfile::tempdir().unwrap();
    let record = include_bytes!("../../tests/data/format-1/host/games/hosted.farkle");
    files::write_best_effort(&folder.path().join("games/hosted.farkle"), record);
    files::write_best_effort(&folder.path().join("tables/1.json"), bytes);
    let said = crate::host::offline::come_back(folder.path(), "scores\nsay hi\nstart\nquit\n");
    said.lines().for_each(assert_harmless);
}

/// Types the bytes at a scorepad, which reads points, corrections and changes of people. All output must be
/// printable, and the record must read back as the same game.
fn scorepad(bytes: &[u8]) {
    struct Quits;
    impl GameOwner for Quits {
        fn after(
            self: Box<Self>,
            _: Exit,
            _: &Arc<Session>,
            _: &Viewer,
            _: &mut Context,
        ) -> anyhow::Result<Next> {
            Ok(Next::Quit)
        }
    }
    let record =
        Record::parse(b"farkle 1\nplayer Ann\nplayer Bo\ndice scorepad\nseed 1\n").unwrap();
    let options = BotOptions { wait_for_solver: WaitForSolver::No, timeout: Duration::ZERO };
    let session = Session::start(LiveGame::new(record), Default::default(), options);
    let said = tempfile::NamedTempFile::new().unwrap();
    let (console, inbox) = Console::new(Box::new(said.reopen().unwrap()), Reading::piped());
    for message in [Message::Bytes(bytes.into()), Message::End] {
        inbox.send(message).unwrap();
    }
    let display = Display::Lines { is_attended: false };
    let prefs = Default::default();
    let keys = Keys::default();
    _ = Visit { console, display, prefs, keys }
        .run(|context| Ok(Next::Open(game_screen(&session, &Viewer::local(), Quits, context))));
    session.close();
    fs::read_to_string(said).unwrap().lines().for_each(assert_no_controls);
    assert_reads_back(session.lock().record());
}

/// Tries the bytes as `renames.json`. It is either refused with a short, printable error, or leaves a game
/// that it names with players who can be told apart.
fn renames(bytes: &[u8]) {
    let home = tempfile::tempdir().unwrap();
    let folders = folders_in(home.path());
    let game = folders.games().join("evening.farkle");
    files::write_best_effort(&game, include_bytes!("../../tests/data/format-4/evening.farkle"));
    fs::write(folders.renames(), bytes).unwrap();
    match Renames::open(&folders) {
        Ok(renames) => {
            assert!(Renames::parse(&renames.to_bytes(), &game).is_ok());
            let ledger = Ledger::counted(&folders).unwrap();
            assert!(ledger.games[0].summary.seats.iter().map(|part| &part.who).all_unique());
            for name in saved_games::open(&folders, &game).unwrap().names() {
                assert_harmless(name);
            }
        }
        Err(error) => assert_harmless(&error.to_string()),
    }
}

/// Tries the bytes as a backup or a record. An import says nothing harmful, writes only inside the user's
/// folders, and adds nothing the second time.
fn backup(bytes: &[u8]) {
    let home = tempfile::tempdir().unwrap();
    let folders = folders_in(&home.path().join("user"));
    let file = home.path().join("file");
    fs::write(&file, bytes).unwrap();
    let import = || importing::import(&folders, None, std::slice::from_ref(&file), |_, _| ());
    match import() {
        Ok(imported) => {
            for line in imported.lines() {
                assert_no_controls(&line);
            }
            assert_eq!(import().unwrap().lines()[0], "Nothing was added.");
            assert!(fs::read_dir(home.path()).unwrap().count() <= 2);
        }
        Err(error) => {
            assert_harmless(&error.to_string());
            assert_eq!(fs::read_dir(home.path()).unwrap().count(), 1);
        }
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_check_catches_an_escape_and_a_change_of_direction() {
        for text in ["a\x1b[2J", "a\u{9b}2J", "a\u{202e}b", "a\u{2028}b"] {
            assert!(std::panic::catch_unwind(|| super::assert_harmless(text)).is_err(), "{text:?}");
        }
    }

    #[test]
    fn every_kept_input_still_passes() {
        for (name, target) in super::TARGETS {
            let folder = format!("{}/tests/data/fuzz/{name}", env!("CARGO_MANIFEST_DIR"));
            let inputs: Vec<_> = std::fs::read_dir(folder)
                .unwrap()
                .map(|entry| std::fs::read(entry.unwrap().path()).unwrap())
                .collect();
            assert!(!inputs.is_empty());
            for input in inputs.iter() {
                target(input);
            }
        }
    }
}
