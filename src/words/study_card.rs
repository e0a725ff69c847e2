//! The card of rules of thumb, as a table or in sentences.

use super::dice;
use crate::ai::{CardResult, NEVER, Standing, StudyCard};
use crate::rules::{Points, Rules};
use crate::text::{commas, list};

pub(crate) fn title(rules: &Rules) -> String {
    format!("Rules of thumb ({})", crate::house::summary(rules))
}

/// Headings begin with neither a space nor a dash.
pub(crate) fn study_card(
    rules: &Rules,
    card: &StudyCard,
    mark: Option<CardResult>,
    as_table: bool,
) -> Vec<String> {
    let settings = rules.settings();
    let all = settings.dice;
    let row = |label: &str, most: usize, cell: &dyn Fn(usize) -> Points, never: &str| {
        let word = |count| if cell(count) == NEVER { never.into() } else { commas(cell(count)) };
        if as_table {
            let cells: String = (1..=most).map(|count| format!("{:>7}", word(count))).collect();
            return format!("  {label:<23}{cells}");
        }
        let each = (1..=most).map(|count| format!("{} with {}", word(count), dice(count)));
        format!("- {label}: {}.", list(&each.collect::<Vec<_>>(), "and"))
    };
    let heading = |most: usize, last: &str| {
        as_table.then(|| row("Dice left to throw", most, &|count| count as Points, "") + last)
    };
    let steal = |standing| match (settings.steal, card.steal(standing), as_table) {
        (false, ..) => String::new(),
        (_, NEVER, true) => format!("{:>7}", "never"),
        (_, ..=1, true) => format!("{:>7}", "always"),
        (_, least, true) => format!("{least:>6}+"),
        (_, NEVER, false) => " Never steal.".into(),
        (_, ..=1, false) => " Always steal.".into(),
        (_, least, false) => format!(" Steal with {} or more.", dice(least as usize)),
    };

    let mut lines = vec!["1. Which dice to keep".to_owned()];
    if settings.keep_all {
        lines.push("  All that score: these rules leave no choice.".into());
    } else {
        lines.push(
            "  Take hot dice if you can. If not, add each keep's points to the worth of the dice \
             that it leaves. Take the highest, or of equals the most dice."
                .into(),
        );
        lines.extend(heading(all - 1, ""));
        lines.push(row("Their worth", all - 1, &|count| card.worth[count], ""));
    }
    let (and_steal, column) = if settings.steal { (", and to steal", "  steal") } else { ("", "") };
    lines.push(format!("2. When to stay{and_steal}"));
    lines.push(format!(
        "  Use the first row that fits, and the dice left by that keep. If all that score make this \
         pot, keep them all and stay.{}",
        if settings.steal && as_table { " Steal with this many dice." } else { "" }
    ));
    lines.extend(heading(all, column));
    for standing in Standing::ALL {
        let stays = row(&label(card, standing), all, &|count| card.stay(standing, count), "roll");
        lines.push(stays + &steal(standing));
    }
    let chase = if settings.last_round { " In a last round, stay only if you lead." } else { "" };
    lines.push(format!("  Always stay if that wins.{chase}"));
    if settings.piggyback {
        lines.push("3. When to carry on".into());
        lines.push(row("With a pot of", all, &|count| card.carry(count), "never"));
    }
    lines.push("What it scores".into());
    lines.push(mark.map_or("  Games under these rules are too long to tell.".into(), |mark| {
        format!(
            "  By this card alone, the AI student wins {}{:.0}% against {}.",
            if mark.exact { "" } else { "an estimated " },
            mark.wins * 100.0,
            if mark.exact { "todd's perfect play" } else { "todd" },
        )
    }));
    lines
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
