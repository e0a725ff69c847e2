//! The scores: as a list, as a paper pad with a row a round, and as a race.

use ratatui::layout::{Margin, Rect};

use super::Moment;
use crate::rules::Points;
use crate::text::{commas, fit};
use crate::tui::canvas::{Canvas, indent, row, split};
use crate::tui::chart;
use crate::tui::theme::Ink;

/// The rows that the list would like for so many seats.
pub(super) fn rows(seats: usize) -> usize {
    if seats <= 6 { 2 * seats } else { seats }
}

/// How many seats a paper pad of this width can hold.
pub(super) fn paper_columns(width: u16) -> usize {
    usize::from(width).saturating_sub(9) / 9
}

/// `aside` gives a word to show in place of a seat's in-mark.
pub(super) fn list(
    canvas: &mut Canvas,
    area: Rect,
    moment: &Moment,
    aside: impl Fn(usize) -> &'static str,
) {
    let game = moment.view.game();
    let (scores, up) = (game.scorepad().scores(), game.winner().unwrap_or(game.seat()));
    canvas.panel(area, "Scorepad", Ink::Bold, Ink::Faint);
    let inside = area.inner(Margin::new(1, 1));
    let (height, last) = (
        usize::from(inside.height),
        row(area, usize::from(area.height) - 1).inner(Margin::new(2, 0)),
    );
    let mut shown: Vec<usize> = (0..scores.len()).collect();
    if scores.len() > height {
        // Those about to play, and below them the leader if that is someone else.
        shown.rotate_left((up + scores.len() - 2) % scores.len());
        let leader = shown.iter().copied().max_by_key(|seat| scores[*seat]).unwrap_or(up);
        shown.truncate(height);
        if !shown.contains(&leader) && scores[leader] > 0 {
            shown[height - 1] = leader;
        }
        canvas.text(last, " Tab: all ", Ink::Key);
        canvas.button(last, crate::console::Input::Tab);
    }
    canvas.right(last, &format!(" round {} ", commas(game.round())), Ink::Faint);
    let each = (height / shown.len()).min(3);
    let inside = split(inside, usize::from(each * shown.len() < height || each == 3)).1;
    for (place, seat) in shown.into_iter().enumerate() {
        entry(canvas, row(inside, place * each), moment, seat, aside(seat));
        if each > 1 {
            bar(
                canvas,
                row(inside, place * each + 1).inner(Margin::new(2, 0)),
                scores[seat],
                game.rules().settings().target,
                seat,
            );
        }
    }
}

/// One seat's row: whether it is up, its name, its score and its mark.
pub(super) fn entry(canvas: &mut Canvas, area: Rect, moment: &Moment, seat: usize, aside: &str) {
    let (game, pad) = (moment.view.game(), moment.view.game().scorepad());
    let up = game.winner().unwrap_or(game.seat()) == seat;
    let rules = game.rules().settings();
    let (mark, ink) = match () {
        () if !pad.is_playing(seat) => ("gone", Ink::Faint),
        () if !aside.is_empty() => (aside, Ink::Bad),
        () if rules.opening == 0 && !rules.steal => ("", Ink::Plain),
        () if pad.is_in(seat) => ("in", Ink::Good),
        () => ("out", Ink::Faint),
    };
    canvas.text(area, if up { canvas.pick("►", ">") } else { "" }, Ink::Seat(seat));
    let rest = canvas.right(indent(area, 2), &format!(" {mark:<3} "), ink);
    let score = format!(" {}", commas(pad.scores()[seat]));
    let rest = canvas.right(rest, &score, if up { Ink::Bold } else { Ink::Plain });
    canvas.text(
        rest,
        moment.header.name(seat),
        if up { Ink::Badge(seat) } else { Ink::Seat(seat) },
    );
}

fn bar(canvas: &mut Canvas, area: Rect, score: Points, target: Points, seat: usize) {
    let cells = Points::from(area.width);
    let halves = (score.min(target) * cells * 2).div_ceil(target) as usize;
    canvas.text(area, &canvas.pick("·", ".").repeat(cells as usize), Ink::Faint);
    let [whole, half] = canvas.pick(["━", "╸"], ["=", "-"]);
    canvas.text(area, &(whole.repeat(halves / 2) + &half.repeat(halves % 2)), Ink::Seat(seat));
}

/// The scores when a round ended, or as they stand for the round in play.
fn after_round<'a>(moment: &'a Moment, round: usize) -> &'a [Points] {
    let game = moment.view.game();
    if round < game.round() as usize {
        moment.history.after_round(round)
    } else {
        game.scorepad().scores()
    }
}

pub(super) fn paper(canvas: &mut Canvas, area: Rect, moment: &Moment) {
    let inside = canvas.panel(area, "Round by round", Ink::Bold, Ink::Faint);
    let (seats, rounds) = (moment.header.seats.len(), moment.view.game().round() as usize);
    let each = (usize::from(inside.width - 5) / seats).min(16);
    let cell =
        |line: Rect, seat: usize| Rect { width: each as u16, ..indent(line, 5 + seat * each) };
    for seat in 0..seats {
        canvas.right(cell(inside, seat), &fit(moment.header.name(seat), each - 1), Ink::Seat(seat));
    }
    canvas.text(row(inside, 1), &canvas.pick("─", "-").repeat(inside.width.into()), Ink::Faint);
    let lines = split(inside, 2).1;
    for (place, round) in (rounds.saturating_sub(lines.height.into()) + 1..=rounds).enumerate() {
        let line = row(lines, place);
        canvas.text(line, &round.to_string(), Ink::Faint);
        for (seat, (score, before)) in
            after_round(moment, round).iter().zip(after_round(moment, round - 1)).enumerate()
        {
            match score.cmp(before) {
                std::cmp::Ordering::Equal
                    if round == rounds && seat >= moment.view.game().seat() =>
                {
                    continue;
                }
                std::cmp::Ordering::Equal => canvas.right(cell(line, seat), "-", Ink::Faint),
                std::cmp::Ordering::Less => canvas.right(
                    cell(line, seat),
                    &format!("{}{}", canvas.pick("↓", "v"), commas(*score)),
                    Ink::Bad,
                ),
                std::cmp::Ordering::Greater => {
                    canvas.right(cell(line, seat), &commas(*score), Ink::Plain)
                }
            };
        }
    }
}

pub(super) fn race(canvas: &mut Canvas, area: Rect, moment: &Moment) {
    let inside = canvas.panel(area, "The race", Ink::Bold, Ink::Faint);
    let (target, rounds) =
        (moment.header.rules.settings().target, moment.view.game().round() as usize);
    let target = moment.view.game().scorepad().scores().iter().copied().fold(target, Points::max);
    let height =
        |seat: usize, round: usize| after_round(moment, round)[seat] as f32 / target as f32;
    // An odd number of rows has a middle one for half the target.
    let inside = split(inside, usize::from(inside.height % 2)).1;
    chart::draw(
        canvas,
        inside,
        moment.header,
        [target, target / 2, 0].map(commas),
        rounds + 1,
        height,
    );
}
