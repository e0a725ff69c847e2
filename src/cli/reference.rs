//! `rules`, `score` and `man`: things to look up.

use anyhow::{Context, Result, bail};
use clap_mangen::Man;
use itertools::Itertools;

use super::{User, args, output, parsing};
use crate::app::cells::wrap;
use crate::app::words;
use crate::house;
use crate::rules::{Dice, Set};
use crate::text::{capital, commas};

pub(super) fn rules(user: &User, args: &args::RulesArgs) -> Result<()> {
    let (_, rules) = user
        .config()?
        .rules(args.name.as_deref().or(args.set.rules.as_deref()), args.set.target)?;
    if args.toml {
        return output::print(house::to_toml(&rules));
    }
    let lines = [format!("Farkle, {}", words::rules::summary(&rules)), String::new()]
        .into_iter()
        .chain(words::rules::explain(&rules, args.gods).printed());
    output::lines(lines.flat_map(|line| wrap(&line, output::LINE_CELLS)))
}

pub(super) fn score(user: &User, args: &args::ScoreArgs) -> Result<()> {
    let (_, rules) = user.config()?.rules(args.rules.as_deref(), None)?;
    let throw: Dice = args.faces.join(" ").parse()?;
    let dice = rules.settings().dice;
    let all = rules.settings().all_dice();
    if throw.is_empty()
        || throw.len() + args.held.iter().map(|held| held.len()).sum::<usize>() > dice
    {
        bail!("give from one to {}, counting those held", words::dice(dice));
    }
    let hold = |set: Set, keep: &Dice| {
        set.keeping(&rules, *keep)
            .with_context(|| format!("{keep} cannot have been held: every die kept must score"))
    };
    let before = args.held.iter().try_fold(Set::default(), hold)?;
    let Some(set) = before.best(&rules, throw) else {
        let mut line = format!("{throw} scores 0: a farkle, since no die scores.");
        let penalty = rules.settings().penalty;
        if penalty > 0 && throw.len() == dice {
            line +=
                &format!(" With {all} dice it is farkling out, which costs {}.", commas(penalty));
        }
        return output::lines([line]);
    };
    let keep = set.held.minus(before.held);
    let gain = set.worth - before.worth;
    let mut lines = match words::whole_set(&rules, keep, set.held, gain) {
        Some(whole) => vec![format!(
            "{throw} completes {whole}: {} replaces the {} held.",
            commas(set.worth),
            commas(before.worth)
        )],
        None => {
            let parts = rules
                .explain(keep)
                .into_iter()
                .map(|part| format!("{:>9}  {}", commas(part.points), part.name()));
            std::iter::once(format!("{throw} scores {}.", commas(gain))).chain(parts).collect()
        }
    };
    let idle = throw.minus(keep);
    if !idle.is_empty() {
        lines.push(format!("{:>9}  {idle}, which cannot be kept", 0));
    }
    if set.is_hot(&rules) {
        lines.push(capital(&format!("{all} dice score: hot dice.")));
    }
    output::lines(lines)
}

type Section = fn(&Man, &mut dyn std::io::Write) -> std::io::Result<()>;

/// Prints one man page for all the commands. By default clap_mangen would refer to a page for each.
pub(super) fn man() -> Result<()> {
    let mut command = parsing::command().disable_help_subcommand(true);
    command.build();
    let mut page = String::new();
    let top = Man::new(command.clone())
        .title("FARKLE")
        .section("6")
        .manual("Games")
        .source(concat!("farkle ", env!("CARGO_PKG_VERSION")));
    let render = |man: &Man, parts: &[Section]| {
        let mut roff = Vec::new();
        for part in parts {
            part(man, &mut roff)?;
        }
        anyhow::Ok(String::from_utf8_lossy(&roff).into_owned())
    };
    let examples = |command: &clap::Command| {
        let Some(text) = command.get_after_help().map(ToString::to_string) else {
            return String::new();
        };
        format!(".PP\n.nf\n{}\n.fi\n", text.replace('\\', "\\e").replace('-', "\\-"))
    };
    page += &render(
        &top,
        &[
            Man::render_title,
            Man::render_name_section,
            Man::render_synopsis_section,
            Man::render_description_section,
            Man::render_options_section,
        ],
    )?;
    page += &(examples(&command) + ".SH COMMANDS\n");
    let mut commands = Vec::new();
    for command in command.get_subcommands() {
        commands.push((command.get_name().to_owned(), command));
        for inner in command.get_subcommands() {
            commands.push((format!("{} {}", command.get_name(), inner.get_name()), inner));
        }
    }
    for (name, command) in commands {
        let parts = render(
            &Man::new(command.clone()),
            &[
                Man::render_synopsis_section,
                Man::render_description_section,
                Man::render_options_section,
            ],
        )?;
        let mut body = parts.lines().map(|line| if line.starts_with(".SH") { ".PP" } else { line });
        page += &format!(".SS {name}\n{}\n{}", body.join("\n"), examples(command));
    }
    output::print(page)
}
