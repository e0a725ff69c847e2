//! A review, in words.

use super::describe;
use crate::ai::review::{Review, Slip};
use crate::record::Record;
use crate::text::{commas, count, percent};

/// How many costly decisions to list.
const SLIPS: usize = 8;

/// Each player's best and worst chances before the end, for where no chart can be shown.
pub(crate) fn swings(record: &Record, review: &Review) -> Vec<String> {
    let swing = |(name, chances): (&str, &Vec<f32>)| {
        let played = chances.len() - usize::from(record.game().winner().is_some());
        let points = || chances[..played].iter().zip(&review.times);
        let told = |(chance, (round, _)): (&f32, &(u64, usize))| {
            format!("{} in round {round}", percent(f64::from(*chance)))
        };
        let [best, worst] = [
            points().max_by(|a, b| a.0.total_cmp(b.0))?,
            points().min_by(|a, b| a.0.total_cmp(b.0))?,
        ]
        .map(told);
        Some(format!("  {name}: at best {best}, at worst {worst}."))
    };
    let swings = record.names().zip(&review.chances).filter_map(swing);
    ["Chances over the game".to_owned()].into_iter().chain(swings).chain([String::new()]).collect()
}

/// Luck and skill, then the costliest decisions. Headings begin with neither a space nor a dash.
pub(crate) fn review(record: &Record, review: &Review) -> Vec<String> {
    let header = &record.header;
    let kind = if review.exact { "exact" } else { "estimated" };
    let mut lines = vec![format!("Luck and skill, in points of winning chance ({kind})")];
    for (seat, account) in review.accounts.iter().enumerate() {
        // Adding 0 turns the -0.0 that rounding can leave into 0.0.
        let [luck, skill, given] = [account.luck(), account.skill(), account.given]
            .map(|part| (part * 1000.0).round() / 10.0 + 0.0);
        let ([start, end], decisions) = (
            [account.start, account.end].map(|chance| percent(chance.into())),
            count(account.graded, "decision", "decisions"),
        );
        lines.push(format!(
            "- {}: began on {start}, ended on {end}. Luck {luck:+.1}, skill {skill:+.1}. \
             Gave up {given:.1} in {decisions}.",
            header.name(seat)
        ));
    }
    lines.push("  Skill is what the others' decisions gave away, less what one's own did.".into());
    let written = record.steps().iter().filter(|step| step.is_written()).count();
    lines.extend((written > 0).then(|| {
        format!("  Left out, as written down by hand: {}.", count(written, "entry", "entries"))
    }));
    lines.extend([String::new(), "The costliest decisions".to_owned()]);
    // People want to see their own, which a careless AI's would crowd out.
    let (people, bots): (Vec<&Slip>, Vec<&Slip>) =
        review.slips.iter().partition(|slip| header.is_person(slip.seat));
    // One mistake repeated through a turn is listed once.
    let mut turns = std::collections::HashSet::new();
    let first_of_turn =
        |slip: &&Slip| turns.insert(record.history.view_at(slip.step).game().turns());
    for slip in people.into_iter().chain(bots).filter(first_of_turn).take(SLIPS) {
        let view = record.history.view_at(slip.step);
        let game = view.game();
        let (pad, seat, pot) = (game.scorepad(), slip.seat, commas(game.pot()));
        let rival = commas(pad.others(seat).map(|other| pad.score(other)).max().unwrap_or(0));
        let facing = match game.thrown() {
            Some(throw) => format!(", threw {throw} with {pot} kept"),
            None if game.offer().is_some() => format!(", was offered {pot}"),
            None => String::new(),
        };
        let (name, score) = (header.name(seat), commas(pad.score(seat)));
        lines.push(format!("- Round {}: {name}, on {score} against {rival}{facing}", game.round()));
        for (label, ranked) in [("played", slip.played), ("better", slip.better)] {
            lines.push(format!(
                "    {label} {:5.1}%  {}",
                ranked.win * 100.0,
                describe(game, ranked.decision)
            ));
        }
    }
    if review.accounts.iter().all(|account| account.graded == 0) {
        lines.push("  None: no decision was seen.".into());
    } else if review.slips.is_empty() {
        lines.push("  None: every decision was the best one.".into());
    }
    lines
}
