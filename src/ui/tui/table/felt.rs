//! The felt: whose turn it is, the dice, and below them the pot and the choices, or a moment.

use std::time::Duration;

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::widgets::StatefulWidget;

use super::card;
use super::choices::{self, ChoiceRow};
use super::ending::EndView;
use super::gods;
use super::layout::{FELT, QUESTION_WIDTH, TableLayout, pot_width};
use super::stage::{Phase, Stage};
use crate::app::cells::{fit, width};
use crate::app::words::{self, MomentCard, Situation};
use crate::app::{Choosing, GameAction, Input};
use crate::rules::{Dice, Points};
use crate::session::PendingMove;
use crate::text::{capital, commas};
use crate::ui::tui::area::{foot, indent, middle, row, split};
use crate::ui::tui::canvas::{Buttons, Canvas};
use crate::ui::tui::letters::Lettering;
use crate::ui::tui::theme::{Appearance, Background, TextRole};

/// The cells before the account where it shares a row with the pot, as in "pot 1,250  ".
const POT_CELLS: usize = 11;
/// In a row that is no wider than this, the pot's lettering stands a cell nearer to its label.
const NARROW_POT: u16 = 44;
/// The most rows for a question and its answers.
const QUESTION_ROWS: u16 = 9;

/// Real dice being typed in.
#[derive(Clone, Copy)]
pub(in crate::ui::tui) struct Faces<'a> {
    pub count: usize,
    pub typed: &'a [u8],
}

/// The felt as a widget, to be drawn in `layout.felt`. Its state gains what can be clicked.
pub(in crate::ui::tui) struct Felt<'a> {
    pub scene: &'a FeltScene<'a>,
    pub stage: &'a Stage<'a>,
    pub layout: &'a TableLayout,
    pub look: &'a Appearance,
}

impl StatefulWidget for Felt<'_> {
    type State = Buttons;

    fn render(self, area: Rect, buffer: &mut Buffer, buttons: &mut Buttons) {
        let mut canvas = Canvas::new(buffer, self.look);
        self.scene.draw(&mut canvas, area, self.layout, self.stage);
        buttons.append(&mut canvas.buttons);
    }
}

/// What the felt shows besides the history. The default is a game with nobody to play it.
#[derive(Default)]
pub(in crate::ui::tui) struct FeltScene<'a> {
    /// The viewer's own choosing, when they are up.
    pub choosing: Option<&'a Choosing>,
    /// What another seat is about to do.
    pub pending_move: Option<PendingMove>,
    pub faces: Option<Faces<'a>>,
    /// For how long the dice have been shaking, ahead of a throw.
    pub shaking: Option<Duration>,
    /// A question, and its answers.
    pub question: Option<(String, Vec<ChoiceRow>)>,
    /// Why a key did nothing.
    pub refusal: Option<&'a str>,
    pub ending: Option<EndView<'a>>,
    /// Added to the name.
    pub aside: String,
    /// For the corner across from it.
    pub corner: Option<(String, TextRole)>,
}

impl FeltScene<'_> {
    fn draw(&self, canvas: &mut Canvas, area: Rect, layout: &TableLayout, stage: &Stage) {
        let ending = self.ending.as_ref().filter(|_| stage.playing().is_none());
        let background =
            ending.map(EndView::background).or_else(|| stage.result().and_then(card::felt_colour));
        let spell = stage.spell();
        canvas.fill(area, background.or(spell.map(Background::from)).unwrap_or(Background::Felt));
        if layout.boxed {
            canvas.panel(area, "", TextRole::Plain, TextRole::Seat(stage.seat()));
        }
        if let Some(ending) = ending {
            ending.confetti(canvas, layout, stage);
        }
        self.badge(canvas, layout, stage, ending);
        self.tray(canvas, layout, stage);
        match (&self.question, ending, stage.playing()) {
            (Some((question, answers)), ..) => ask(canvas, layout, question, answers, self.refusal),
            (_, Some(ending), _) => ending.draw(canvas, layout),
            (.., Some(_))
                if matches!(stage.phase, Phase::Spell | Phase::SetAside | Phase::TurningOver) =>
            {
                gods::card(canvas, layout, stage);
            }
            (.., Some(moment)) if stage.phase == Phase::Landing => {
                let at_risk = moment.at_risk();
                let parts = Parts::new(layout, self.situation(stage).choices.len());
                pot(
                    canvas,
                    &parts,
                    at_risk,
                    if moment.is_tense() { "hangs on this throw" } else { "" },
                );
            }
            (.., Some(moment)) if moment.is_open() && layout.letters > 1 => {
                // The choices are not kept waiting by a moment that leaves them open.
                let after = Stage::new(stage.record, moment.index + 1);
                let above = self.choose(canvas, layout, &after);
                card::draw(canvas, layout, above, stage, moment);
            }
            (.., Some(moment)) => card::draw(canvas, layout, layout.lower, stage, moment),
            (.., None) => {
                self.choose(canvas, layout, stage);
            }
        }
        if let Some(spell) = spell {
            gods::fringe(canvas, area, spell);
        }
    }

    /// The dice that are marked as kept.
    pub(super) fn keep(&self, stage: &Stage) -> Dice {
        match (self.choosing, self.pending_move) {
            (Some(choosing), _) => choosing.keep(),
            (None, Some(pending_move)) => pending_move.decision.mv.keep(),
            // What another person has chosen is not known until they move.
            (None, None) if stage.header().is_person(stage.seat()) => stage.game().all_that_score(),
            (None, None) => Dice::NONE,
        }
    }

    fn situation(&self, stage: &Stage) -> Situation {
        let keep =
            Some(self.keep(stage)).filter(|keep| self.choosing.is_some() || !keep.is_empty());
        Situation::new(stage.header(), &stage.view, keep.unwrap_or(stage.game().all_that_score()))
    }

    /// What staying would add to the score of the seat to act.
    pub fn at_stake(&self, stage: &Stage) -> Points {
        let game = stage.game();
        let open = stage.playing().is_none_or(|moment| moment.is_open()) && game.thrown().is_some();
        if open { game.pot_after(self.keep(stage)).unwrap_or(game.pot()) } else { 0 }
    }

    fn badge(
        &self,
        canvas: &mut Canvas,
        layout: &TableLayout,
        stage: &Stage,
        ending: Option<&EndView>,
    ) {
        let area = layout.badge;
        let header = stage.header();
        let name = fit(header.name(stage.seat()), usize::from(area.width) / 2);
        let title = match (ending, stage.playing(), stage.spell()) {
            (Some(ending), ..) => ending.ending.title.clone(),
            (_, Some(moment), _) if stage.phase == Phase::Result => {
                MomentCard::of(header, moment).title
            }
            (_, Some(moment), spell)
                if spell.is_none()
                    || (stage.phase == Phase::Spell && moment.step.verdict.is_some()) =>
            {
                MomentCard::throwing(header, moment)
            }
            (.., Some(spell)) => format!("{name} is {}{}", words::gods::banner(spell), self.aside),
            (.., None) => format!("{name}'s turn{}", self.aside),
        };
        let rest =
            indent(canvas.text(area, &format!(" {title} "), TextRole::Badge(stage.seat())), 1);
        // What the Gods did stays in sight until the next move.
        let is_taken = ending.is_none() && gods::aftermath(canvas, layout, rest, stage);
        if let Some((words, role)) = &self.corner
            && !is_taken
            && width(words) + 2 <= rest.width.into()
        {
            canvas.right(rest, &format!(" {words} "), *role);
        }
    }

    /// The pot, a note and the choices. Returns the area above the choices.
    fn choose(&self, canvas: &mut Canvas, layout: &TableLayout, stage: &Stage) -> Rect {
        let situation = self.situation(stage);
        let mut parts = Parts::new(layout, situation.choices.len());
        // An AI's pot grows when it marks its keep, as a person's does.
        let looking = stage.game().thrown().is_some()
            && self.choosing.is_none()
            && self.keep(stage).is_empty();
        if looking {
            pot(canvas, &parts, stage.game().pot(), "");
            return parts.above;
        }
        self.keep_key(canvas, &mut parts, stage, &situation.account);
        pot(canvas, &parts, situation.pot, &situation.account);
        match (self.refusal, &situation.note) {
            (Some(refusal), _) => {
                canvas.text(parts.note, &format!(" {refusal} "), TextRole::Focus);
            }
            (None, Some(note)) => {
                canvas.text(parts.note, &note.text, note.tone.into());
            }
            (None, None) => {
                let speech = gods::speech(stage).filter(|_| layout.gods.is_empty());
                canvas.text(parts.note, &speech.unwrap_or_default(), TextRole::Gods);
            }
        }
        let made = self
            .pending_move
            .filter(|pending_move| pending_move.settled)
            .map(|pending_move| GameAction::of(pending_move.decision));
        let row = |choice| ChoiceRow::of(choice, &canvas.look.keys, self.choosing.is_some(), made);
        let rows: Vec<ChoiceRow> = situation.choices.iter().map(row).collect();
        choices::draw(canvas, parts.choices, &rows);
        parts.above
    }

    /// The key that steps through the keeps, if there is a choice. It takes the right of the account's row.
    fn keep_key(&self, canvas: &mut Canvas, parts: &mut Parts, stage: &Stage, account: &str) {
        let game = stage.game();
        let Some(next) = self.choosing.and_then(|choosing| choosing.next_keep(game)) else {
            return;
        };
        let Some(letter) = canvas.look.keys.letter("keep") else { return };
        let is_compact = parts.account.is_empty();
        let line = if is_compact { &mut parts.pot } else { &mut parts.account };
        let room = usize::from(line.width).saturating_sub(if is_compact { POT_CELLS } else { 0 });
        let cap = format!(" {letter} ");
        let cells = |words: &str| width(&cap) + 1 + width(words);
        let [in_full, in_brief] = words::next_keep(game, self.keep(stage), next);
        let words = if cells(&in_full) + width(account) < room { in_full } else { in_brief };
        let place = indent(*line, usize::from(line.width).saturating_sub(cells(&words)));
        let rest = canvas.text(place, &cap, TextRole::Focus);
        canvas.text(indent(rest, 1), &words, TextRole::Plain);
        canvas.button(place, Input::Press(letter));
        line.width = line.width.saturating_sub(place.width + 1);
    }
}

/// The rows below the dice. The pot and its note keep their place however many choices there are.
struct Parts {
    above: Rect,
    pot: Rect,
    account: Rect,
    note: Rect,
    choices: Rect,
}

impl Parts {
    fn new(layout: &TableLayout, choices: usize) -> Self {
        let lower = middle(layout.lower, pot_width(layout.letters).max(FELT), u16::MAX);
        let needed = usize::from(layout.letters) + usize::from(layout.letters > 1) + 1;
        let spare = usize::from(lower.height).saturating_sub(needed + choices.max(3));
        let (above, choices) =
            split(lower, needed + usize::from(spare >= 4) + usize::from(spare >= 6));
        let (pot, rest) = split(split(above, usize::from(spare >= 4)).1, layout.letters.into());
        let (account, note) = split(rest, usize::from(layout.letters > 1));
        Self { above, pot, account, note: row(note, 0), choices }
    }
}

fn pot(canvas: &mut Canvas, parts: &Parts, pot: Points, account: &str) {
    let digits = commas(pot);
    let role = if pot > 0 { TextRole::Big } else { TextRole::Faint };
    if parts.account.is_empty() {
        let rest = canvas.text(parts.pot, &format!("pot {digits}"), role);
        let rest = indent(rest, 2);
        canvas.text(rest, fitting(account, rest), TextRole::Faint);
        return;
    }
    canvas.text(middle(parts.pot, parts.pot.width, 1), "pot", TextRole::Faint);
    let area = indent(parts.pot, if parts.pot.width > NARROW_POT { 5 } else { 4 });
    canvas.render(Lettering::left(&digits.as_str(), role, canvas.look), area);
    canvas.text(parts.account, &capital(fitting(account, parts.account)), TextRole::Faint);
}

/// An account, or else the part after its colon, or else nothing: whichever first fits a row.
fn fitting(account: &str, line: Rect) -> &str {
    let mut wordings = [account].into_iter().chain(account.rsplit(": ").next());
    wordings.find(|words| width(words) <= line.width.into()).unwrap_or_default()
}

fn ask(
    canvas: &mut Canvas,
    layout: &TableLayout,
    question: &str,
    answers: &[ChoiceRow],
    refusal: Option<&str>,
) {
    let area = card::band(canvas, layout, layout.lower, Background::Blue);
    let area = middle(area, QUESTION_WIDTH, QUESTION_ROWS);
    let (words, rows) =
        foot(area, if area.height >= 8 { 2 * answers.len() } else { answers.len() });
    let rest =
        canvas.paragraph(split(words, usize::from(words.height > 3)).1, question, TextRole::Bold);
    if let Some(refusal) = refusal {
        canvas.text(rest, &format!(" {refusal} "), TextRole::Focus);
    }
    choices::draw(canvas, rows, answers);
}
