//! The panel where the dice lie: whose turn, the dice, the news, the pot and the choices.

use std::time::Duration;

use ratatui::layout::{Margin, Rect};

use super::Moment;
use super::choosing::Choosing;
use super::scene::Scene;
use crate::console::Input;
use crate::rules::Dice;
use crate::text::{capital, commas, fit, width};
use crate::tui::canvas::{Canvas, indent, middle, row, split};
use crate::tui::dice::{self, SIZES};
use crate::tui::theme::Ink;
use crate::words::{Choice, Situation, Tone};

const TUMBLE: Duration = Duration::from_millis(130);
const FLOURISH: Duration = Duration::from_millis(800);

/// What the felt shows besides the history. The default is a game at rest, with nobody to play it.
#[derive(Default)]
pub(in crate::tui) struct Felt<'a> {
    /// The viewer's own choosing, when they are up.
    pub choosing: Option<&'a Choosing>,
    /// The dice that another seat has chosen.
    pub intent: Option<Dice>,
    /// Real dice being typed in: the keep before them, how many, and the digits so far.
    pub typing: Option<(Dice, usize, &'a str)>,
    pub refusal: Option<&'a str>,
    /// How long the last step has been on show, if it is animated.
    pub age: Option<Duration>,
    /// Once the game is over: its last words, and what can be done next.
    pub ending: Option<(String, Vec<Choice>)>,
    /// Added to the title.
    pub aside: String,
}

struct Die {
    face: Option<u8>,
    chosen: bool,
    edge: Ink,
    pips: Ink,
    label: (String, Ink),
    key: Option<char>,
}

impl Die {
    fn lying(face: Option<u8>, pips: Ink, label: &str) -> Self {
        Self { face, chosen: false, edge: Ink::Faint, pips, label: (label.into(), pips), key: None }
    }
}

impl Felt<'_> {
    /// Returns whether anything on it is still moving.
    pub fn draw(&self, canvas: &mut Canvas, area: Rect, large: bool, moment: &Moment) -> bool {
        let (header, game) = (moment.header, moment.view.game());
        let scene = Scene::new(header, moment.history, moment.at);
        let seat = game.winner().unwrap_or(game.seat());
        let name =
            fit(header.name(seat), usize::from(area.width).saturating_sub(18 + width(&self.aside)));
        let title = match game.winner() {
            Some(_) => format!("{name} wins"),
            None if self.ending.is_some() => "The end".into(),
            None => format!("{name}'s turn{}", self.aside),
        };
        let inside = canvas.panel(area, &title, Ink::Badge(seat), Ink::Seat(seat));
        let size = SIZES[usize::from(large)];
        let (tray, rest) =
            split(area.inner(Margin::new(1, 1)), usize::from(size.1) + 2 + usize::from(large));
        let tumbling = self.dice(canvas, split(tray, usize::from(large)).1, size, &scene, moment);
        let rest = Rect { x: inside.x, width: inside.width, ..rest };
        let rest = middle(split(rest, usize::from(large)).1, 6 * size.0, u16::MAX);
        let (banner, rest) = split(rest, 1 + usize::from(large));
        let (flourishing, rest) = self.banner(canvas, banner, rest, &scene);

        if let Some((words, choices)) = &self.ending {
            let rest = canvas.paragraph(rest, words, Ink::Bold);
            self.choices(canvas, rest, choices, true);
        } else if game.winner().is_none() {
            let keep =
                self.choosing.map(Choosing::keep).or(self.intent).unwrap_or(game.all_that_score());
            self.situation(canvas, rest, &Situation::new(header, &moment.view, keep));
        }
        tumbling || flourishing
    }

    /// Draws the six dice with their headings and labels. Returns whether they are still tumbling.
    fn dice(
        &self,
        canvas: &mut Canvas,
        area: Rect,
        (wide, high): (u16, u16),
        scene: &Scene,
        moment: &Moment,
    ) -> bool {
        let game = moment.view.game();
        let gap = u16::from(area.width >= 6 * wide + 5 + 2);
        let area = middle(area, 6 * wide + 5 * gap, u16::MAX);
        let slot = |at: usize, count: usize| Rect {
            x: area.x + at as u16 * (wide + gap),
            width: count as u16 * (wide + gap) - gap,
            ..area
        };
        let (past, mut held) = (scene.left_by.is_some(), scene.held.clone());
        let tumbling = self.choosing.is_some()
            && game.thrown().is_some()
            && !moment.view.by_hand()
            && self.age.is_some_and(|age| age < TUMBLE);
        let loose: Vec<Die> = match (self.typing, game.thrown()) {
            (Some((keep, count, typed)), _) => {
                held.extend(
                    game.pot_after(keep)
                        .ok()
                        .filter(|_| !keep.is_empty())
                        .map(|pot| (keep, pot - game.pot())),
                );
                held.retain(|_| count < 6);
                let face = |at: usize| typed.as_bytes().get(at).map(|digit| digit - b'0');
                (0..count)
                    .map(|at| {
                        Die::lying(
                            face(at),
                            Ink::Bold,
                            if at == typed.len() { "type it" } else { "" },
                        )
                    })
                    .collect()
            }
            (None, Some(_)) => self.thrown(moment, tumbling),
            (None, None) if held.is_empty() && scene.loose.is_empty() => {
                (0..6).map(|_| Die::lying(None, Ink::Faint, "")).collect()
            }
            (None, None) => {
                let ink = if scene.farkled { Ink::Bad } else { Ink::Faint };
                scene
                    .loose
                    .faces()
                    .map(|face| Die::lying(Some(face), ink, if scene.farkled { "x" } else { "" }))
                    .collect()
            }
        };

        let (below, mut at) = (usize::from(high) + 1, 0);
        let place = |canvas: &mut Canvas, at: usize, die: &Die| {
            let cell = Rect { y: area.y + 1, height: high, ..slot(at, 1) };
            dice::draw(canvas, cell, die.face, die.chosen, die.edge, die.pips);
            canvas.centre(row(slot(at, 1), below), &die.label.0, die.label.1);
            canvas
                .buttons
                .extend(die.key.map(|key| (Rect { height: high + 1, ..cell }, Input::Char(key))));
        };
        let ink = if past && self.typing.is_none() { Ink::Faint } else { Ink::Plain };
        for (dice, points) in &held {
            (at..)
                .zip(dice.faces())
                .for_each(|(at, face)| place(canvas, at, &Die::lying(Some(face), ink, "")));
            let (group, points) =
                (row(slot(at, dice.len()), below), format!(" {} ", commas(*points)));
            let [left, line, right] = canvas.pick(["╰", "─", "╯"], ["'", "-", "'"]);
            canvas.centre(
                group,
                &format!("{left}{}{right}", line.repeat(usize::from(group.width) - 4)),
                Ink::Faint,
            );
            canvas.centre(group, &points, ink);
            at += dice.len();
        }
        (at..6).zip(&loose).for_each(|(at, die)| place(canvas, at, die));
        let headings = match scene.left_by.filter(|_| self.typing.is_none()) {
            Some(seat) => [
                (0, 6, format!("{}'s last throw", fit(moment.header.name(seat), 20))),
                (0, 0, String::new()),
            ],
            None if loose.iter().all(|die| die.face.is_none()) && at == 0 => Default::default(),
            None => [
                (0, at, "held".into()),
                (
                    at,
                    6 - at,
                    if scene.farkled && self.typing.is_none() { "farkled" } else { "thrown" }
                        .into(),
                ),
            ],
        };
        for (at, count, heading) in headings.into_iter().filter(|heading| heading.1 > 0) {
            canvas.text(indent(slot(at, count), 2), &heading, Ink::Faint);
        }
        tumbling
    }

    fn thrown(&self, moment: &Moment, tumbling: bool) -> Vec<Die> {
        let (game, mine) = (moment.view.game(), self.choosing.is_some());
        let choosing = self.choosing.cloned().unwrap_or_else(|| {
            let mut theirs = Choosing::new(game);
            theirs.choose(self.intent.unwrap_or_default());
            theirs
        });
        let frame = self.age.map_or(0, |age| age.as_millis() as usize / 40);
        let die = |(at, die): (usize, &super::choosing::Die)| {
            let label = match (mine, die.scores, die.chosen) {
                (_, false, _) => "-".into(),
                (true, _, true) => format!("[{}] keep", at + 1),
                (true, _, false) => format!("[{}]", at + 1),
                (false, _, true) => "keep".into(),
                (false, _, false) => String::new(),
            };
            let pips = if die.chosen {
                Ink::Seat(game.seat())
            } else if die.scores {
                Ink::Plain
            } else {
                Ink::Faint
            };

            let label = (label, if choosing.cursor == Some(at) { Ink::Focus } else { pips });
            let key = char::from_digit(at as u32 + 1, 10).filter(|_| mine);
            match tumbling {
                true => Die {
                    key,
                    ..Die::lying(
                        Some(((at * 5 + frame * (at % 2 * 4 + 1) + moment.at) % 6) as u8 + 1),
                        Ink::Plain,
                        "",
                    )
                },
                false => {
                    Die { face: Some(die.face), chosen: die.chosen, edge: pips, pips, label, key }
                }
            }
        };
        choosing.dice.iter().enumerate().map(die).collect()
    }

    /// The refusal, or the news with its flourish, and the Gods' words. Returns whether the
    /// flourish is still moving, and the rows left below.
    fn banner(&self, canvas: &mut Canvas, area: Rect, rest: Rect, scene: &Scene) -> (bool, Rect) {
        let (news, ink, rest) = match (self.refusal, &scene.news, &scene.verdict) {
            (Some(refusal), ..) => {
                canvas.centre(area, &format!("{}.", capital(refusal)), Ink::Focus);
                return (false, rest);
            }
            (None, Some(news), Some(verdict)) => {
                canvas.centre(rest, verdict, Ink::Gods);
                (&news.text, news.tone.into(), split(rest, 1).1)
            }
            (None, Some(news), None) => (&news.text, news.tone.into(), rest),
            (None, None, Some(verdict)) => (verdict, Ink::Gods, rest),
            (None, None, None) => return (false, rest),
        };
        canvas.centre(area, news, ink);
        let big =
            ink == Ink::Gods || scene.news.as_ref().is_some_and(|news| news.tone == Tone::Big);
        // Sparks fly out from the words, and three stay behind.
        let age = self.age.filter(|age| big && *age < FLOURISH);
        let room = usize::from(area.width).saturating_sub(width(news)) / 2;
        let head = age.map_or(5, |age| {
            5 + (room + 8) * age.as_millis() as usize / FLOURISH.as_millis() as usize
        });
        let sparks = canvas.pick(["·", "•", "*"], [".", "+", "*"]);
        for (spark, distance) in (0..3)
            .map(|nth| (sparks[2 - nth], 1 + 2 * nth))
            .chain((0..3).map(|nth| (sparks[nth], head + 2 * nth - 4)))
        {
            if big && distance < room && (age.is_some() || spark == sparks[2 - distance / 2]) {
                canvas.text(indent(area, room - 1 - distance), spark, ink);
                canvas.text(indent(area, room + width(news) + distance), spark, ink);
            }
        }
        (age.is_some(), rest)
    }

    fn situation(&self, canvas: &mut Canvas, area: Rect, situation: &Situation) {
        let spare = usize::from(area.height)
            .saturating_sub(situation.choices.len() + usize::from(situation.note.is_some()));
        let (pot, below) = split(area, spare.min(2));
        let used = pot.height - canvas.paragraph(pot, &situation.pot, Ink::Bold).height;
        let mut rest = Rect { y: area.y + used, height: below.height + pot.height - used, ..area };
        if let Some((note, danger)) = &situation.note {
            canvas.text(rest, note, if *danger { Ink::Bad } else { Ink::Good });
            rest = split(rest, 1).1;
        }
        self.choices(
            canvas,
            rest,
            &situation.choices,
            self.choosing.is_some() && self.typing.is_none(),
        );
    }

    fn choices(&self, canvas: &mut Canvas, area: Rect, choices: &[Choice], mine: bool) {
        let mut area = split(area, usize::from(usize::from(area.height) > choices.len())).1;
        for (done, choice) in choices.iter().enumerate() {
            let (line, key) = (row(area, 0), canvas.look.keys.letter(choice.action));
            let open = mine && choice.open;
            if mine {
                canvas.text(line, &key.to_string(), if open { Ink::Key } else { Ink::Faint });
                canvas.button(line, Input::Char(key));
            }
            canvas.text(indent(line, 2), &choice.label, if open { Ink::Bold } else { Ink::Faint });
            let ink = match () {
                () if !mine => Ink::Faint,
                () if !open => Ink::Bad,
                () if choice.detail.contains("to WIN") => Ink::Big,
                () => Ink::Plain,
            };
            // A long detail may take a second row, if the choices after it still get theirs.
            let (room, _) =
                split(area, usize::from(area.height).saturating_sub(choices.len() - done - 1));
            let detail = if room.height > 1 {
                choice.detail.clone()
            } else {
                fit(&choice.detail, usize::from(room.width) - 10)
            };
            let left = canvas.paragraph(indent(room, 10), &detail, ink);
            area = split(area, usize::from(room.height - left.height)).1;
        }
    }
}
