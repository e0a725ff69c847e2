//! What the fuzzers do with their bytes. Each function panics if its parser breaks a promise.

use std::sync::LazyLock;

use crate::console::{Decoder, Keys, MAX_LINE, Message, Reading};
use crate::plain::command::Command;
use crate::record::{Record, whole_decisions};
use crate::rules::{Dice, Game, Move, Rules};
use crate::solver::duel::{Board, file, race};

use crate::{house, stats, text, words};

fn assert_harmless(message: &str) {
    assert_eq!(text::harmless(message), message);
    assert!(message.len() < 1000, "{message}");
}

/// A record is refused in harmless words, or can be told, counted, and written to read the same.
pub fn record(bytes: &[u8]) {
    if let Some((_, kept)) = whole_decisions(bytes) {
        assert!(Record::parse(&bytes[..kept]).is_ok());
    }
    let record = match Record::parse(bytes) {
        Ok(record) => record,
        Err(bad) => return assert_harmless(&bad.to_string()),
    };
    for moment in crate::session::Moment::from(&record.history, 0) {
        for line in words::narrate(&record.header, &moment) {
            assert_eq!(text::harmless(&line.text), line.text);
        }
    }
    assert!(!stats::Stats::of(&record).lines().is_empty());
    let again = Record::parse(record.text().as_bytes());
    assert!(again.is_ok_and(
        |again| again.game() == record.game() && again.header.seats == record.header.seats
    ));
}

/// A line of the line mode.
pub fn command(bytes: &[u8]) {
    if let Err(reason) = Command::parse(&String::from_utf8_lossy(bytes), &Keys::default()) {
        assert_harmless(&reason);
    }
}

/// A guest's bytes, in packets whose size the first byte gives.
pub fn keys(bytes: &[u8]) {
    let Some((size, bytes)) = bytes.split_first() else { return };
    for mut reading in [Reading::keys(), Reading::edited(), Reading::piped()] {
        let packets =
            bytes.chunks(usize::from(*size).max(1)).map(|packet| Message::Bytes(packet.to_vec()));
        let mut echo = String::new();
        let messages: Vec<Message> = packets
            .chain([Message::End])
            .flat_map(|packet| reading.take(Some(packet), &mut echo))
            .collect();
        assert_eq!(
            text::harmless(&echo.replace(['\x08', '\n'], "")),
            echo.replace(['\x08', '\n'], "")
        );
        assert!(messages.len() <= bytes.len() + 1);
        assert!(messages.iter().all(|message| !matches!(message, Message::Line(Some(line)) if line.chars().count() > MAX_LINE)));
    }
    // However it was left, Ctrl-C still gets through.
    let last = Decoder::default().feed(&[bytes, b"\x03"].concat()).pop();
    assert_eq!(last, Some(crate::console::Input::Interrupt));
}

/// A bot's answer is refused, or is a move that the game takes exactly if it is listed.
pub fn answer(bytes: &[u8]) {
    static GAME: LazyLock<Option<Game>> = LazyLock::new(|| {
        let mut game = Game::new(Rules::default(), 2).ok()?;
        game.play(Move::Roll(Dice::NONE))
            .and_then(|_| game.throw("111523".parse()?))
            .ok()
            .map(|_| game)
    });
    let Some(mut game) = GAME.clone() else { panic!("the position is legal") };
    match crate::ai::protocol::answer(bytes, &game) {
        Ok(decision) => {
            assert_eq!(game.moves().contains(&decision.mv), game.play(decision.mv).is_ok())
        }
        Err(reason) => assert_harmless(&reason),
    }
}

/// The bytes as a cache, and as damage to a good one: only the good one may be taken.
pub fn cache(bytes: &[u8]) {
    static GOOD: LazyLock<Option<(Board, Vec<u8>)>> = LazyLock::new(|| {
        let board = Board::new(&Rules::default().with_target(100).ok()?).ok()?;
        let (duel, _) = crate::solver::solve(&board, race, &|_| ()).ok()?;
        Some((board, file::encode(&duel)))
    });
    let Some((board, good)) = &*GOOD else { panic!("the board can be solved") };
    let mut damaged = good.clone();
    for [at, flip] in bytes.as_chunks().0 {
        damaged[usize::from(*at) % good.len()] ^= flip;
    }
    for file in [bytes, &damaged] {
        assert_eq!(file::decode(board, file).is_some(), file == good);
    }
}

/// A rules file is refused in harmless words, or can be explained and printed to read the same.
pub fn rules(bytes: &[u8]) {
    let read = |bytes: &[u8]| house::parse("file", bytes);
    match read(bytes) {
        Ok(rules) => {
            assert!(!house::explain(&rules).is_empty());
            assert_eq!(read(house::to_toml(&rules).as_bytes()), Ok(rules));
        }
        Err(reason) => assert_harmless(&reason),
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn every_kept_input_still_passes() {
        let targets = [
            ("record", super::record as fn(&[u8])),
            ("command", super::command),
            ("keys", super::keys),
            ("answer", super::answer),
            ("cache", super::cache),
            ("rules", super::rules),
        ];
        for (name, target) in targets {
            let folder = format!("{}/tests/data/fuzz/{name}", env!("CARGO_MANIFEST_DIR"));
            let inputs: Vec<_> = std::fs::read_dir(folder)
                .unwrap()
                .map(|entry| std::fs::read(entry.unwrap().path()).unwrap())
                .collect();
            assert!(!inputs.is_empty());
            inputs.iter().for_each(|input| target(input));
        }
    }
}
