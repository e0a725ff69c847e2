//! The setup's values while they are being edited, when they need not yet make a game.

use crate::ai::{Bot, Kind};
use crate::console::Input;
use crate::house::{self, PRESETS};
use crate::rules::{MAX_SEATS, Rules};
use crate::session::Plan;
use crate::text::{self, MAX_NAME, commas, parse_number};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Row {
    People,
    Name(usize),
    Bots,
    Kind(usize),
    Target,
    Rules,
    /// The path of a rules file.
    File,
    Dice,
    /// The scores of a game begun on paper.
    Scores,
    Gods,
}

pub(super) struct Form {
    /// Names and kinds outlast a lowered count, in case it is raised again.
    names: Vec<String>,
    people: usize,
    kinds: Vec<Kind>,
    bots: usize,
    target: String,
    /// A place among the presets, or the one after them for a file.
    preset: usize,
    file: String,
    rules: Result<Rules, String>,
    manual: bool,
    scores: String,
    gods: bool,
    /// Whether the next character replaces the focused value, as it does on arrival.
    pub replacing: bool,
}

impl Form {
    pub fn new(plan: &Plan) -> Self {
        let kind = |seat: usize| {
            if let Some(Bot::BuiltIn(kind)) = plan.bots.get(seat) { *kind } else { Kind::Todd }
        };
        let preset =
            PRESETS.iter().position(|preset| preset.0.eq_ignore_ascii_case(&plan.rules_name));
        Self {
            names: (0..MAX_SEATS)
                .map(|seat| plan.people.get(seat).cloned().unwrap_or_else(|| Plan::unnamed(seat)))
                .collect(),
            people: plan.people.len(),
            kinds: (0..MAX_SEATS).map(kind).collect(),
            bots: plan.bots.len(),
            target: commas(plan.rules.settings().target),
            preset: preset.unwrap_or(PRESETS.len()),
            file: if preset.is_some() { String::new() } else { plan.rules_name.clone() },
            rules: Ok(plan.rules.clone()),
            manual: plan.manual,
            scores: String::new(),
            gods: plan.gods,
            replacing: true,
        }
    }

    pub fn rows(&self) -> Vec<Row> {
        let people = [Row::People].into_iter().chain((0..self.people).map(Row::Name));
        let bots = [Row::Bots].into_iter().chain((0..self.bots).map(Row::Kind));
        let file = (self.preset == PRESETS.len()).then_some(Row::File);
        let rest = [
            Some(Row::Target),
            Some(Row::Rules),
            file,
            Some(Row::Dice),
            self.manual.then_some(Row::Scores),
            Some(Row::Gods),
        ];
        people.chain(bots).chain(rest.into_iter().flatten()).collect()
    }

    /// A row's label, its value, and a few words on it.
    pub fn show(&self, row: Row) -> (String, String, &'static str) {
        let (label, value, about) = match row {
            Row::People => ("People", self.people.to_string(), ""),
            Row::Name(seat) => {
                return (format!("  name {}", seat + 1), self.names[seat].clone(), "");
            }
            Row::Bots => ("AIs", self.bots.to_string(), ""),
            Row::Kind(seat) => {
                return (
                    format!("  AI {}", seat + 1),
                    self.kinds[seat].to_string(),
                    self.kinds[seat].about(),
                );
            }
            Row::Target => ("Play to", self.target.clone(), ""),
            Row::Rules => {
                PRESETS.get(self.preset).map_or(("Rules", "a file".into(), "your own"), |preset| {
                    ("Rules", preset.0.into(), preset.1)
                })
            }
            Row::File => (
                "  path",
                text::clean(&self.file),
                if self.file.is_empty() { "farkle rules --toml makes one" } else { "" },
            ),
            Row::Dice if self.manual => ("Dice", "real".into(), "throw your own, and type them in"),
            Row::Dice => ("Dice", "on screen".into(), ""),
            Row::Scores => (
                "  scores so far",
                self.scores.clone(),
                if self.scores.is_empty() { "if begun on paper: 1500 0" } else { "" },
            ),
            Row::Gods if self.gods => {
                ("Farkle Gods", "on".into(), "pray, and be blessed or cursed")
            }
            Row::Gods => ("Farkle Gods", "off".into(), ""),
        };
        (label.into(), value, about)
    }

    /// Whether a key edits a row.
    pub fn takes(&self, row: Row, input: Input) -> bool {
        match (row, input) {
            (Row::Name(_) | Row::File | Row::Scores, _) => {
                matches!(
                    input,
                    Input::Char(_) | Input::Backspace | Input::Edit(_) | Input::Pasted(_)
                )
            }
            (
                Row::Target,
                Input::Char('0'..='9' | ',') | Input::Backspace | Input::Edit(_) | Input::Pasted(_),
            ) => true,
            (Row::People | Row::Bots, Input::Char('0'..='9')) => true,
            _ => matches!(input, Input::Left | Input::Right | Input::Char(' ' | '+' | '-')),
        }
    }

    pub fn edit(&mut self, row: Row, input: Input) -> Result<(), String> {
        let step: isize = if matches!(input, Input::Left | Input::Char('-')) { -1 } else { 1 };
        let cycle = |at: usize, count: usize| (at + count).wrapping_add_signed(step) % count;
        let stepping = matches!(input, Input::Left | Input::Right | Input::Char(' ' | '+' | '-'));
        let replacing = std::mem::replace(&mut self.replacing, stepping);
        let typed = |text: &mut String, most: usize| {
            if replacing && matches!(input, Input::Char(_)) {
                text.clear();
            }
            let mut field = crate::console::Field::new(text, most);
            field.edit(input);
            *text = field.text().into();
        };
        let count = |now: usize| match input {
            Input::Char(digit @ '0'..='9') => {
                let digit = digit as usize - '0' as usize;
                Some(10 * now + digit)
                    .filter(|count| !replacing && *count <= MAX_SEATS)
                    .unwrap_or(digit)
            }
            _ => now.saturating_add_signed(step).min(MAX_SEATS),
        };
        match row {
            Row::People => self.people = count(self.people),
            Row::Bots => self.bots = count(self.bots),
            Row::Name(seat) => typed(&mut self.names[seat], MAX_NAME),
            Row::Scores => typed(&mut self.scores, 320),
            Row::Kind(seat) => {
                self.kinds[seat] = Kind::ALL[cycle(
                    Kind::ALL.iter().position(|kind| *kind == self.kinds[seat]).unwrap_or(0),
                    Kind::ALL.len(),
                )]
            }
            Row::Target if stepping => {
                let thousands = parse_number(&self.target).unwrap_or(0) / 1000;
                self.target =
                    commas(1000 * thousands.saturating_add_signed(step as i64).clamp(1, 1000));
            }
            Row::Target => {
                typed(&mut self.target, 10);
                self.target = self.target.replace(',', "").parse().map(commas).unwrap_or_default();
            }
            Row::Rules => self.preset = cycle(self.preset, PRESETS.len() + 1),
            Row::File => typed(&mut self.file, 400),
            Row::Dice => (self.manual, self.gods) = (!self.manual, false),
            Row::Gods if self.manual => return Err("the Gods need the program's dice".into()),
            Row::Gods => self.gods = !self.gods,
        }
        if matches!(row, Row::Name(_) | Row::File | Row::Scores) {
            self.replacing = false;
        }
        if matches!(row, Row::Rules | Row::File) {
            self.load_rules();
        }
        Ok(())
    }

    fn rules_name(&self) -> &str {
        PRESETS.get(self.preset).map_or(self.file.trim(), |preset| preset.0)
    }

    fn load_rules(&mut self) {
        let path = std::path::Path::new(self.rules_name());
        self.rules = match PRESETS.get(self.preset) {
            // Half a path may name a pipe or a device, which would block if it were read.
            None if !path.is_file() => Err("type the path of a rules file".into()),
            _ => house::load(self.rules_name()),
        };
        if let (Ok(rules), None) = (&self.rules, PRESETS.get(self.preset)) {
            self.target = commas(rules.settings().target);
        }
    }

    /// The plan as it stands, or why it makes no game.
    pub fn plan(&self) -> Result<Plan, String> {
        let target = parse_number(&self.target).map_err(|_| "give the points to play to")?;
        let scores = self
            .scores
            .split_whitespace()
            .map(|score| parse_number(score.trim_end_matches(',')))
            .collect::<Result<Vec<_>, _>>();
        let plan = Plan {
            people: self.names[..self.people]
                .iter()
                .map(|name| text::name(name))
                .collect::<Result<_, _>>()?,
            bots: self.kinds[..self.bots].iter().copied().map(Bot::BuiltIn).collect(),
            rules: self
                .rules
                .clone()?
                .with_target(target)
                .map_err(|bad| bad.to_string().replace('`', ""))?,
            rules_name: self.rules_name().into(),
            gods: self.gods,
            manual: self.manual,
            scores: if self.manual {
                Some(scores?).filter(|scores| !scores.is_empty())
            } else {
                None
            },
            ..Plan::default()
        };
        plan.check().map(|()| plan)
    }
}
