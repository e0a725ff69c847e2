//! Where everything goes, at any size from 40x16 up.
//!
//! Room goes first to the dice, then to the pot, and only then to the pad, the race and the log.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Margin, Rect, Size};

use super::grid;
use crate::record::Header;
use crate::ui::tui::area::{foot, inset, split};
use crate::ui::tui::canvas::Canvas;
use crate::ui::tui::letters::ROWS;
use crate::ui::tui::{chart, dice};

/// The least and the most columns for a scorepad beside the felt.
const SIDE: u16 = 24;
const WIDEST_SIDE: u16 = 60;
/// The least rows for the log.
const LOG: u16 = 3;
/// The rows that a hosted table would like besides.
const CHAT: u16 = 2;

/// The columns in which the felt has all that it needs.
pub(super) const FELT: u16 = 56;
/// The most columns for a question on the felt.
pub(super) const QUESTION_WIDTH: u16 = 52;
/// The least rows of a window that has a title.
const TITLED: u16 = 20;

/// The columns for six dice, with the gaps between them and the margins.
fn tray_width(die: Size) -> u16 {
    /// Outlines of this width touch, which is how six fit beside a scorepad.
    const USUAL_OUTLINE: u16 = 9;
    const MARGINS: u16 = 2;
    const GAPS: u16 = 7;
    let dice = 6 * die.width + MARGINS;
    if die.width == USUAL_OUTLINE { dice } else { dice + GAPS }
}

/// The columns for the pot, in lettering of so many rows.
pub(super) fn pot_width(letters: u16) -> u16 {
    const COLUMNS_FOR_A_ROW: u16 = 8;
    const LABEL_AND_MARGINS: u16 = 12;
    COLUMNS_FOR_A_ROW * letters + LABEL_AND_MARGINS
}

/// What the rows below the felt are wanted for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::ui::tui) enum Below {
    Log,
    /// A lesson's words, which take a small window's scores too.
    Coach,
    /// The game's story, for which the felt grows over them.
    Story,
}

/// Any of these may be empty.
#[derive(Default)]
pub(in crate::ui::tui) struct TableLayout {
    pub title: Rect,
    pub felt: Rect,
    /// Whether the felt is drawn as a box.
    pub boxed: bool,
    /// The parts of the felt: the name, the dice, and all below them.
    pub badge: Rect,
    /// For the Gods, between the name and the dice.
    pub gods: Rect,
    pub tray: Rect,
    pub lower: Rect,
    pub die: Size,
    /// The rows of the pot's lettering.
    pub letters: u16,
    pub scores: Rect,
    pub voice: Rect,
    pub paper: Rect,
    pub race: Rect,
    pub log: Rect,
    pub footer: Rect,
}

impl TableLayout {
    pub fn new(canvas: &Canvas, header: &Header, below: Below) -> Self {
        let window = canvas.area();
        let solid = canvas.look.is_solid();
        let sizes = dice::sizes(canvas.look);
        let [title, body, footer] = window.layout(&Layout::vertical([
            Length((window.height >= TITLED).into()),
            Fill(1),
            Length(1),
        ]));
        let beside = window.width >= FELT + SIDE;
        let columns = body.width - if beside { SIDE } else { 0 };
        let rows = body.height - u16::from(!beside) - LOG;

        let boxed = |die: Size| !solid && die != sizes[0];
        let down = |die: Size, letters: u16| {
            // A pot to carry on is one more choice beside a prayer or an entry.
            let carry = header.rules.settings().piggyback && (header.gods || header.dice.is_real());
            let choices = 2 + u16::from(header.gods) + u16::from(carry);
            1 + (die.height + 2)
                + letters
                + u16::from(letters > 1)
                + 1
                + choices
                + u16::from(boxed(die))
        };
        let fits = |(die, letters): &(Size, u16)| {
            tray_width(*die) <= columns
                && down(*die, *letters) <= rows
                && (*letters <= ROWS || tray_width(*die) >= pot_width(*letters))
        };
        let wishes =
            sizes[1..].iter().rev().flat_map(|die| [4, 3, 2, 1].map(|scale| (*die, ROWS * scale)));
        let (die, letters) =
            wishes.chain([(sizes[1], 1), (sizes[0], ROWS)]).find(fits).unwrap_or((sizes[0], 1));

        let side = if beside {
            (body.width - tray_width(die).max(FELT)).clamp(SIDE, WIDEST_SIDE)
        } else {
            0
        };
        let [left, side] = body.layout(&Layout::horizontal([Fill(1), Length(side)]));
        let chat = if header.hash.is_some() { CHAT } else { 0 };
        let air = rows
            .saturating_sub(down(die, letters) + chat + if below == Below::Coach { 2 } else { 1 })
            .min(6);
        let height = down(die, letters) + air;
        let height = match below {
            Below::Story => (height + 5).min(body.height - u16::from(!beside) - chat),
            _ => height,
        };
        let (felt, under) = split(left, height.into());
        let margin = if felt.width >= FELT { 2 } else { 1 };
        let above_tray = match air {
            4.. if header.gods => sizes[0].height,
            1.. if header.gods => 1,
            4.. => 1,
            _ => 0,
        };
        let parts = [
            Length(1),
            Length(above_tray),
            Length(die.height + 2),
            Fill(1),
            Length(boxed(die).into()),
        ];
        let [badge, gods, tray, lower, _] = felt.layout(&Layout::vertical(parts));
        let mut layout = Self {
            title: inset(title, 1),
            felt,
            boxed: boxed(die),
            badge: inset(badge, margin),
            gods: inset(gods, margin),
            tray: inset(tray, 1),
            lower: inset(lower, margin),
            die,
            letters,
            footer: inset(footer, 1),
            ..Self::default()
        };
        let seats = header.seats.len();
        if beside {
            let used = layout.fill_side(side.inner(Margin::new(1, 0)), header);
            let wide = used <= felt.height;
            layout.log =
                inset(Rect { width: if wide { body.width } else { under.width }, ..under }, margin);
        } else {
            let spare = usize::from(under.height.saturating_sub(LOG + 1));
            let rows = match below {
                Below::Coach => 0,
                _ if spare > 2 * seats => 1 + seats * ((spare - 1) / seats).min(3),
                _ => 1 + usize::from(seats > 3 && spare > 0),
            };
            (layout.scores, layout.log) = split(inset(under, 1), rows);
        }
        layout
    }

    /// Shares out the column beside the felt. Returns the rows that it used.
    fn fill_side(&mut self, side: Rect, header: &Header) -> u16 {
        let seats = header.seats.len();
        let room = usize::from(if seats <= 6 { self.felt.height } else { side.height })
            .max(2 * seats.min(6) + 1);
        let rest;
        (self.scores, rest) = split(side, room.min(2 + 3 * seats));
        let voice_rows = if header.people().count() < seats && rest.height >= 3 { 3 } else { 0 };
        let (voice, rest) = split(rest, voice_rows);
        self.voice = voice;
        if side.height < 28 && side.width < 34 {
            return self.scores.height + voice.height;
        }
        let spare = usize::from(rest.height);
        let has_paper = grid::width(seats, false) <= side.width.into() && spare >= 8;
        let room =
            if has_paper { spare.saturating_sub(9).max(spare / 2).min(spare - 8) } else { spare };
        let race = chart::height(seats, room).unwrap_or(0);
        (self.paper, self.race) = foot(rest, race);
        if !has_paper {
            self.paper.height = 0;
        }
        side.height
    }
}
