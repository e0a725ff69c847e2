//! `farkle learn`: short chapters with loaded dice, in which the choices are the pupil's own.

use crate::record::{BadRecord, MomentKind, Record};
use crate::rules::Dice;
use crate::session::LiveGame;
use crate::table::{DiceSource, Throw, ThrowRequest, Verdict};

/// The text of the lesson. The file's first lines describe its format.
const SCRIPT: &str = include_str!("../../assets/lesson.txt");

#[derive(Default)]
pub(crate) struct Lesson {
    pub title: &'static str,
    /// The chapter's number, counted from 1. `of` is the number of chapters.
    pub number: usize,
    pub of: usize,
    /// How many steps of the record only set up the chapter's opening position.
    start: usize,
    /// What is said before each throw, and after the last.
    coaching: Vec<&'static str>,
    /// Each way that the chapter can end, as `ending` names it, and what is said then.
    endings: Vec<(&'static str, &'static str)>,
}

/// A source of dice that follows a chapter's script.
struct ScriptedDice {
    /// Each throw, as the script gives it. Each lists enough for whatever was kept before it, and only as many as
    /// there are dice to throw are used.
    throws: Vec<&'static str>,
    /// How many throws the game has had before the first scripted one.
    first: u64,
    has_gods: bool,
}

impl DiceSource for ScriptedDice {
    fn throw(&mut self, request: ThrowRequest) -> Throw {
        let script = self.throws[(request.view.throws() - self.first) as usize];
        let (plain, prayed) = script.split_once(", or prayed ").unwrap_or((script, script));
        let mut words = if request.decision.pray { prayed } else { plain }.split(' ').peekable();
        let verdict =
            Verdict::ALL.into_iter().find(|verdict| words.next_if_eq(&verdict.word()).is_some());
        let dice = words.take(request.count).collect::<String>().parse::<Dice>();
        Throw { dice: dice.expect("a test plays every way through the script"), verdict }
    }

    fn takes_prayers(&self) -> bool {
        self.has_gods
    }
}

impl Lesson {
    /// Every chapter, with its game at the opening position. These are not real games, so they are not
    /// saved.
    pub fn chapters(pupil: &str) -> Result<Vec<(Self, LiveGame)>, BadRecord> {
        let texts: Vec<&str> = SCRIPT.split("\n= ").skip(1).collect();
        (1..)
            .zip(&texts)
            .map(|(number, text)| {
                Self { number, of: texts.len(), ..Self::default() }.read(text, pupil)
            })
            .collect()
    }

    fn read(mut self, text: &'static str, pupil: &str) -> Result<(Self, LiveGame), BadRecord> {
        let mut lines = text.lines();
        let mut record = format!("farkle 1\nplayer {pupil}\nbot steady Todd\n");
        let mut throws = Vec::new();
        self.title = lines.next().unwrap_or_default();
        for line in lines {
            match (line.split_once(' '), line.split_once(": ")) {
                (Some((">", words)), _) => self.coaching.push(words),
                (Some(("throw", faces)), _) => throws.push(faces),
                (_, Some(ending)) => self.endings.push(ending),
                _ => record += &format!("{line}\n"),
            }
        }
        let record = Record::parse(record.as_bytes())?;
        self.start = record.history.len();
        let dice =
            ScriptedDice { throws, first: record.view().throws(), has_gods: record.header.gods };
        let start = self.start;
        let live = LiveGame::new(record)
            .with_dice(dice)
            .until(move |record| ending(record, start).is_some());
        Ok((self, live))
    }

    pub fn is_last(&self) -> bool {
        self.number == self.of
    }

    /// What the coach says at this point in the chapter. `choosing` tells how to pick dice in this front
    /// end.
    pub fn coach(&self, record: &Record, choosing: &str) -> String {
        let words = match ending(record, self.start) {
            Some(how) => self.endings.iter().find(|ending| ending.0 == how).map(|ending| &ending.1),
            None => self.coaching.get(record.history.len() - self.start),
        };
        words.copied().unwrap_or_default().replace("{choose}", choosing)
    }
}

/// How a chapter that began after `start` steps has ended, as the script names it. `None` while it goes on.
fn ending(record: &Record, start: usize) -> Option<&'static str> {
    let steps = Some(record.history.len()).filter(|steps| *steps > start)?;
    Some(match record.history.last_moment(steps)?.kind {
        MomentKind::Throw | MomentKind::HotDice => return None,
        MomentKind::Banked(_) => "stay",
        MomentKind::Farkle(_) | MomentKind::FarkledOut(_) => "farkle",
        MomentKind::Stole(_) => "steal",
        MomentKind::StealFailed | MomentKind::Reset => "fail",
        MomentKind::Passed => "pass",
        MomentKind::Forfeit => "forfeit",
        MomentKind::Corrected(_) | MomentKind::Seating(_) | MomentKind::Ended => return None,
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::app::cells::wrap;
    use crate::rules::Move;
    use crate::table::Decision;

    /// Plays every way through a chapter that begins with these moves, and notes how each ends.
    fn explore(chapter: usize, moves: &[Decision], endings: &mut Vec<&'static str>) {
        let (lesson, mut live) = Lesson::chapters("Ann").unwrap().remove(chapter);
        for mv in moves.iter() {
            live.play(*mv, None).unwrap();
        }
        let words = lesson.coach(live.record(), "To let a 5 go, press the key under it: 2 or 3.");
        assert!(
            !words.is_empty() && wrap(&words, 38).len() <= 4,
            "{chapter} after {moves:?}: {words}"
        );
        match ending(live.record(), lesson.start) {
            Some(how) => endings.push(how),
            None => {
                for mv in live.game().moves().into_iter().filter(|mv| *mv != Move::Forfeit) {
                    for decision in [false, true].map(|pray| Decision::new(mv, pray)) {
                        if live.view().check(decision).is_ok() {
                            explore(chapter, &[moves, &[decision]].concat(), endings);
                        }
                    }
                }
            }
        }
    }

    #[test]
    fn every_legal_move_is_allowed_and_has_words_and_every_ending_can_be_reached() {
        for (chapter, (lesson, _)) in Lesson::chapters("Ann").unwrap().iter().enumerate() {
            let mut reached = Vec::new();
            explore(chapter, &[], &mut reached);
            assert!(lesson.endings.iter().all(|(how, _)| reached.contains(how)), "{chapter}");
        }
    }
}
