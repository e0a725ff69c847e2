//! A record in the line mode: stepped through by a person, or told whole to a pipe.

use super::Plain;
use crate::house;
use crate::record::Record;
use crate::text::list;
use crate::words;

pub(super) fn run(plain: &mut Plain, record: &Record) {
    let (header, history) = (&record.header, &record.history);
    plain.say(format!(
        "{}: {}.",
        list(&record.names().collect::<Vec<_>>(), "and"),
        house::summary(&header.rules)
    ));
    let tell = |plain: &mut Plain, from: usize, to: usize| {
        for moment in crate::session::Moment::from(history, from).take(to - from) {
            if !plain.gone {
                plain.say_all(words::narrate(header, &moment).into_iter().map(|line| line.text));
            }
        }
    };
    let scores = |at: usize| words::standings(header, history.view_at(at).game());
    if !plain.interactive {
        tell(plain, 0, history.len());
        return plain.say(scores(history.len()));
    }
    let mut at = 0;
    plain.say("Enter goes forwards. Also: back (b), start, end, scores, quit (q).");
    while let Some(line) = plain.ask(format!("Move {at} of {}.", history.len())) {
        match line.to_lowercase().as_str() {
            "" | "n" | "next" if at == history.len() => plain.say("That was the last."),
            "" | "n" | "next" => {
                at += 1;
                tell(plain, at - 1, at);
            }
            "b" | "back" => {
                at = at.saturating_sub(1);
                tell(plain, at.saturating_sub(1), at);
            }
            "start" => at = 0,
            "end" => {
                at = history.len();
                tell(plain, at.saturating_sub(1), at);
            }
            "s" | "scores" => plain.say(scores(at)),
            "q" | "quit" => return,
            _ => plain.say("No: type next, back, start, end, scores or quit."),
        }
    }
}
