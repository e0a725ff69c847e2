//! The panel where the dice lie: whose turn, the dice, the news, the pot and the choices.

use std::time::Duration;

use ratatui::layout::{Margin, Rect};

use super::Moment;
use super::choosing::Choosing;
use super::scene::Scene;
use crate::console::Input;
use crate::rules::Dice;
use crate::text::{capital, fit, width};
use crate::tui::canvas::{Canvas, indent, middle, row, split};
use crate::tui::dice::SIZES;
use crate::tui::theme::Ink;
use crate::words::{Choice, Situation, Tone};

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
    pub refusal: Option<&'a crate::session::Denial>,
    /// How long the last step has been on show, if it is animated.
    pub age: Option<Duration>,
    /// Once the game is over: its last words, and what can be done next.
    pub ending: Option<(String, Vec<Choice>)>,
    /// Added to the title.
    pub aside: String,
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

    /// The refusal, or the news with its flourish, and the Gods' words. Returns whether the
    /// flourish is still moving, and the rows left below.
    fn banner(&self, canvas: &mut Canvas, area: Rect, rest: Rect, scene: &Scene) -> (bool, Rect) {
        let (news, ink, rest) = match (self.refusal, &scene.news, &scene.verdict) {
            (Some(refusal), ..) => {
                canvas.centre(
                    area,
                    &format!("{}.", capital(&crate::words::denial(refusal))),
                    Ink::Focus,
                );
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
        let used = pot.height
            - canvas
                .paragraph(
                    pot,
                    &format!("Pot {}: {}", crate::text::commas(situation.pot), situation.account),
                    Ink::Bold,
                )
                .height;
        let mut rest = Rect { y: area.y + used, height: below.height + pot.height - used, ..area };
        if let Some(note) = &situation.note {
            canvas.text(rest, &note.text, note.tone.into());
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
            canvas.text(
                indent(line, 2),
                &capital(choice.action.word()),
                if open { Ink::Bold } else { Ink::Faint },
            );
            let ink = match () {
                () if !mine => Ink::Faint,
                () if !open => Ink::Bad,
                () if choice.wins => Ink::Big,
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
