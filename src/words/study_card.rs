//! The card of rules of thumb, as a table or in sentences.

use super::dice;
use crate::ai::{CardResult, NEVER, Standing, StudyCard};
use crate::rules::{Points, Rules};
use crate::solver::{Advisor, Engine};
use crate::text::{Document, Part, commas, list};

pub(crate) fn title(rules: &Rules) -> String {
    format!("Rules of thumb ({})", crate::house::summary(rules))
}

/// Fits a card to an engine's rules and measures it, which takes a second or so.
pub(crate) fn fitted(engine: std::sync::Arc<Engine>) -> Document {
    let (card, rules) = (StudyCard::of(&engine), engine.rules().clone());
    let mark = card.mark(&rules, &mut Advisor::impatient().using(engine));
    study_card(&rules, &card, mark)
}

fn study_card(rules: &Rules, card: &StudyCard, mark: Option<CardResult>) -> Document {
    let (settings, mut page) = (rules.settings(), Document::default());
    let (all, detail) = (settings.dice, |text: &str| Part::Detail(text.into()));

    if settings.keep_all {
        page.section(
            "1. Which dice to keep",
            [detail("All that score: these rules leave no choice.")],
        );
    } else {
        let how = "Take hot dice if you can. If not, add each keep's points to the worth of the dice \
            that it leaves. Take the highest, or of equals the most dice.";
        let worth = by_dice("Their worth", all - 1, |count| card.worth[count], "");
        page.section("1. Which dice to keep", [detail(how), table(all - 1, None, [worth])]);
    }

    let stays = Standing::ALL.map(|standing| {
        let (mut cells, sentence) =
            by_dice(&label(card, standing), all, |count| card.stay(standing, count), "roll");
        let (cell, more) = steal(card.steal(standing));
        cells.extend(settings.steal.then_some(cell));
        (cells, if settings.steal { format!("{sentence} {more}") } else { sentence })
    });
    let how = "Use the first row that fits, and the dice left by that keep. If all that score make this \
        pot, keep them all and stay.";
    let chase =
        if settings.has_last_round() { " In a last round, stay only if you lead." } else { "" };
    page.section(
        if settings.steal {
            "2. When to stay, and with how many dice to steal"
        } else {
            "2. When to stay"
        },
        [
            detail(how),
            table(all, settings.steal.then_some("steal"), stays),
            detail(&format!("Always stay if that wins.{chase}")),
        ],
    );

    let carry =
        || table(all, None, [by_dice("With a pot of", all, |count| card.carry(count), "never")]);
    page.section("3. When to carry on", settings.piggyback.then(carry));

    let score = mark.map_or("Games under these rules are too long to tell.".into(), |mark| {
        format!(
            "By this card alone, the AI student wins {}{:.0}% against {}.",
            if mark.exact { "" } else { "an estimated " },
            mark.wins * 100.0,
            if mark.exact { "todd's perfect play" } else { "todd" },
        )
    });
    page.section("What it scores", [Part::Detail(score)]);
    page
}

/// A table's row, and the same as a sentence.
type Row = (Vec<String>, String);

/// A figure for each number of dice from one to `most`.
fn by_dice(label: &str, most: usize, figure: impl Fn(usize) -> Points, never: &str) -> Row {
    let word = |count| if figure(count) == NEVER { never.into() } else { commas(figure(count)) };
    let each: Vec<String> =
        (1..=most).map(|count| format!("{} with {}", word(count), dice(count))).collect();
    (
        [label.into()].into_iter().chain((1..=most).map(word)).collect(),
        format!("{label}: {}.", list(&each, "and")),
    )
}

fn table(most: usize, last_column: Option<&str>, rows: impl IntoIterator<Item = Row>) -> Part {
    let counts = (1..=most).map(|count| count.to_string()).chain(last_column.map(String::from));
    let heading = ["Dice left to throw".into()].into_iter().chain(counts).collect();
    let (rows, sentences): (Vec<_>, Vec<_>) = rows.into_iter().unzip();
    Part::Table {
        rows: [vec![heading], rows].concat(),
        in_words: sentences.into_iter().map(Part::Item).collect(),
    }
}

/// The least dice with which to steal, as a cell and as a sentence.
fn steal(least: Points) -> (String, String) {
    match least {
        NEVER => ("never".into(), "Never steal.".into()),
        ..=1 => ("always".into(), "Always steal.".into()),
        least => (format!("{least}+"), format!("Steal with {} or more.", dice(least as usize))),
    }
}

fn label(card: &StudyCard, standing: Standing) -> String {
    let margin = commas(card.margins[standing as usize]);
    match standing {
        Standing::Threatened => format!("Rival {margin} from the end"),
        Standing::FarBehind | Standing::Behind => format!("{margin} or more behind"),
        Standing::Level => {
            format!("Less than {} ahead", commas(card.margins[Standing::FarAhead as usize]))
        }
        Standing::FarAhead => format!("{margin} or more ahead"),
    }
}
