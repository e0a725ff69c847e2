//! The setup's values while they are being edited, when they need not yet make a game.

use crate::ai::{Bot, Kind};
use crate::console::{Input, TextField};
use crate::rules::{BadRules, MAX_SEATS, Rules};
use crate::setup::{First, GameSetup, SetupError};
use crate::store::saved_rules::LoadError;
use crate::store::{cycle, saved_rules};
use crate::text::{self, MAX_NAME, NameError, NumberError, commas, parse_score};
use crate::tui::list::Item;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum SetupRow {
    People,
    Name(usize),
    Bots,
    Kind(usize),
    First,
    Target,
    Rules,
    /// The path of a rules file.
    File,
    /// The way to the house-rules screen.
    House,
    Dice,
    /// The scores of a game begun on paper.
    Scores,
    Gods,
}

/// Why the form makes no game, or did not change as it was asked to.
#[derive(Clone, Debug, thiserror::Error)]
pub(super) enum FormError {
    #[error("the Gods have left: they need the program's dice")]
    GodsLeft,
    #[error("the Gods need the program's dice")]
    GodsNeedDice,
    #[error("type the path of a rules file")]
    NoPath,
    #[error("give the points to play to")]
    NoTarget,
    #[error("{}", .0.to_string().replace('`', ""))]
    Target(BadRules),
    #[error(transparent)]
    Rules(#[from] LoadError),
    #[error(transparent)]
    Score(#[from] NumberError),
    #[error(transparent)]
    Name(#[from] NameError),
    #[error(transparent)]
    Setup(#[from] SetupError),
}

pub(super) struct SetupForm {
    /// Names and kinds outlast a lowered count, in case it is raised again.
    names: Vec<TextField>,
    people: usize,
    kinds: Vec<Kind>,
    bots: usize,
    first: First,
    target: TextField,
    /// Every name for rules, and a place among them, or the one after them for a file.
    shelf: Vec<(String, &'static str)>,
    chosen: usize,
    file: TextField,
    /// The chosen rules, with their own target, and what to remember them by.
    rules: Result<(String, Rules), FormError>,
    manual: bool,
    scores: TextField,
    gods: bool,
    /// Whether the focused value is being typed. Until it is, a character replaces it.
    pub typing: bool,
}

impl SetupForm {
    pub fn new(plan: &GameSetup) -> Self {
        let name = |seat: usize| {
            TextField::new(
                &plan.people.get(seat).cloned().unwrap_or_else(|| GameSetup::unnamed(seat)),
                MAX_NAME,
            )
        };
        let kind = |seat: usize| {
            if let Some(Bot::BuiltIn(kind)) = plan.bots.get(seat) { *kind } else { Kind::Steady }
        };
        let shelf = saved_rules::names();
        let chosen = shelf.iter().position(|(name, _)| *name == plan.rules_name);
        let own = chosen.and_then(|_| saved_rules::load(&plan.rules_name).ok());
        Self {
            names: (0..MAX_SEATS).map(name).collect(),
            people: plan.people.len(),
            kinds: (0..MAX_SEATS).map(kind).collect(),
            bots: plan.bots.len(),
            first: plan.first.clone(),
            target: target(plan.rules.settings().target),
            chosen: chosen.unwrap_or(shelf.len()),
            shelf,
            file: TextField::new(if chosen.is_some() { "" } else { &plan.rules_name }, 400),
            rules: Ok(own.unwrap_or((plan.rules_name.clone(), plan.rules.clone()))),
            manual: plan.manual,
            scores: TextField::new("", 320),
            gods: plan.gods,
            typing: false,
        }
    }

    pub fn rows(&self) -> Vec<SetupRow> {
        let people = [SetupRow::People].into_iter().chain((0..self.people).map(SetupRow::Name));
        let bots = [SetupRow::Bots].into_iter().chain((0..self.bots).map(SetupRow::Kind));
        let (file, scores) = (
            (self.chosen == self.shelf.len()).then_some(SetupRow::File),
            self.manual.then_some(SetupRow::Scores),
        );
        let rest = [SetupRow::First, SetupRow::Target, SetupRow::Rules]
            .into_iter()
            .chain(file)
            .chain([SetupRow::House, SetupRow::Dice])
            .chain(scores);
        people.chain(bots).chain(rest).chain([SetupRow::Gods]).collect()
    }

    pub fn item(&self, row: SetupRow) -> Item {
        let item = |label: &str, value: &str, about: &str| Item {
            value: Some(text::replace_controls(value)),
            ..Item::new(label, about)
        };
        match row {
            SetupRow::People => item("People", &self.people.to_string(), ""),
            SetupRow::Name(seat) => {
                item(&format!("  name {}", seat + 1), self.names[seat].text(), "")
            }
            SetupRow::Bots => item("AIs", &self.bots.to_string(), ""),
            SetupRow::Kind(seat) => {
                let (kind, ladder) = (self.kinds[seat], Kind::BY_STRENGTH);
                let rank = ladder.iter().take_while(|weaker| **weaker != kind).count() + 1;
                item(
                    &format!("  AI {}", seat + 1),
                    kind.word(),
                    &format!("level {rank}: {}", kind.about()),
                )
            }
            SetupRow::First if self.first == First::Random => item("First throw", "random", ""),
            SetupRow::First => {
                let header = self.seating().header();
                item(
                    "First throw",
                    header.seats.get(header.first.index()).map_or("", |seat| &seat.name),
                    "",
                )
            }
            SetupRow::Target => item("Play to", self.target.text(), ""),
            SetupRow::Rules => self.shelf.get(self.chosen).map_or_else(
                || item("Rules", "a file", ""),
                |(name, about)| item("Rules", name, about),
            ),
            SetupRow::House => Item::new("  house rules", "change them, and save your own"),
            SetupRow::File => item(
                "  path",
                self.file.text(),
                if self.file.text().is_empty() { "farkle rules --toml makes one" } else { "" },
            ),
            SetupRow::Dice if self.manual => {
                item("Dice", "real", "throw your own, and type them in")
            }
            SetupRow::Dice => item("Dice", "on screen", ""),
            SetupRow::Scores => item(
                "  scores",
                self.scores.text(),
                if self.scores.text().is_empty() { "if begun on paper: 1500 0" } else { "" },
            ),
            SetupRow::Gods if self.gods => {
                item("Farkle Gods", "on", "pray, and be blessed or cursed")
            }
            SetupRow::Gods => item("Farkle Gods", "off", ""),
        }
    }

    pub fn field(&mut self, row: SetupRow) -> Option<&mut TextField> {
        match row {
            SetupRow::Name(seat) => Some(&mut self.names[seat]),
            SetupRow::Target => Some(&mut self.target),
            SetupRow::File => Some(&mut self.file),
            SetupRow::Scores => Some(&mut self.scores),
            _ => None,
        }
    }

    /// Types a key into a row. Returns whether it was one for that.
    pub fn type_in(&mut self, row: SetupRow, input: Input) -> bool {
        let typing = self.typing;
        let taken = match (row, input) {
            (SetupRow::People | SetupRow::Bots, Input::Char(digit @ '0'..='9')) => {
                let (count, digit) = (
                    if row == SetupRow::People { &mut self.people } else { &mut self.bots },
                    digit as usize - '0' as usize,
                );
                *count = Some(10 * *count + digit)
                    .filter(|count| typing && *count <= MAX_SEATS)
                    .unwrap_or(digit);
                true
            }
            // Until a target is being typed, the arrows step it.
            (SetupRow::Target, Input::Left | Input::Right) if !typing => false,
            (SetupRow::Target, Input::Char(c) | Input::Pasted(c))
                if !matches!(c, '0'..='9' | ',') =>
            {
                false
            }
            _ => self.field(row).is_some_and(|field| {
                if !typing && matches!(input, Input::Char(_) | Input::Pasted(_)) {
                    field.clear();
                }
                field.edit(input)
            }),
        };
        self.typing |= taken;
        if taken && row == SetupRow::File {
            self.load_rules();
        }
        taken
    }

    /// Moves a row to its next value, or with -1 its last.
    pub fn step(&mut self, row: SetupRow, step: isize) -> Result<(), FormError> {
        let count = |now: usize| now.saturating_add_signed(step).min(MAX_SEATS);
        self.typing = false;
        match row {
            SetupRow::People => self.people = count(self.people),
            SetupRow::Bots => self.bots = count(self.bots),
            SetupRow::Kind(seat) => {
                self.kinds[seat] = cycle(Kind::BY_STRENGTH, &self.kinds[seat], step)
            }
            SetupRow::First => {
                let others =
                    self.seating().seats().into_iter().skip(1).map(|seat| First::Named(seat.name));
                self.first = cycle(
                    &[First::Usual]
                        .into_iter()
                        .chain(others)
                        .chain([First::Random])
                        .collect::<Vec<_>>(),
                    &self.first,
                    step,
                );
            }
            SetupRow::Target => {
                let thousands = self.points().unwrap_or(0) / 1000;
                self.target =
                    target(1000 * thousands.saturating_add_signed(step as i64).clamp(1, 1000));
            }
            SetupRow::Rules => {
                self.chosen = cycle(&Vec::from_iter(0..=self.shelf.len()), &self.chosen, step);
                self.load_rules();
            }
            SetupRow::Dice if self.gods => {
                (self.manual, self.gods) = (true, false);
                return Err(FormError::GodsLeft);
            }
            SetupRow::Dice => self.manual ^= true,
            SetupRow::Gods if self.manual => return Err(FormError::GodsNeedDice),
            SetupRow::Gods => self.gods = !self.gods,
            SetupRow::Name(_) | SetupRow::File | SetupRow::Scores => self.typing = true,
            SetupRow::House => {}
        }
        Ok(())
    }

    /// Commas may be anywhere while a number is being edited.
    fn points(&self) -> Option<u64> {
        text::parse_number(&self.target.text().replace(',', "")).ok()
    }

    fn load_rules(&mut self) {
        let own_target = |rules: &Result<(String, Rules), FormError>| {
            rules.as_ref().ok().map(|(_, rules)| rules.settings().target)
        };
        let was_changed = own_target(&self.rules).is_some_and(|own| Some(own) != self.points());
        self.rules = match (self.shelf.get(self.chosen), self.file.text().trim()) {
            (Some((name, _)), _) => saved_rules::load(name).map_err(Into::into),
            // Half a path may name a pipe or a device, which would block if it were read.
            (None, path) if std::path::Path::new(path).is_file() => {
                saved_rules::load(path).map_err(Into::into)
            }
            (None, _) => Err(FormError::NoPath),
        };
        // Rules bring their own target, unless another has been asked for.
        if let Some(own) = own_target(&self.rules).filter(|_| !was_changed) {
            self.target = target(own);
        }
    }

    /// The chosen rules and their name, with the target as it stands if that makes a game.
    pub fn rules(&self) -> Option<(String, Rules)> {
        let (name, rules) = self.rules.clone().ok()?;
        Some((
            name,
            self.points().and_then(|target| rules.with_target(target).ok()).unwrap_or(rules),
        ))
    }

    /// Chooses rules that have just been saved.
    pub fn adopt(&mut self, name: &str, rules: Rules) {
        self.shelf = saved_rules::names();
        self.chosen = self.shelf.iter().position(|(known, _)| known == name).unwrap_or(0);
        (self.target, self.rules) = (target(rules.settings().target), Ok((name.into(), rules)));
    }

    /// Who sits where and who starts, whatever is wrong with the rest.
    fn seating(&self) -> GameSetup {
        GameSetup {
            people: self.names[..self.people].iter().map(|name| text::clean(name.text())).collect(),
            bots: self.kinds[..self.bots].iter().copied().map(Bot::BuiltIn).collect(),
            first: self.first.clone(),
            ..GameSetup::default()
        }
    }

    /// The plan as it stands, or why it makes no game.
    pub fn plan(&self) -> Result<GameSetup, FormError> {
        let target = self.points().ok_or(FormError::NoTarget)?;
        let scores = self.scores.text().split_whitespace().filter(|_| self.manual);
        let scores = scores
            .map(|score| parse_score(score.trim_end_matches(',')))
            .collect::<Result<Vec<_>, _>>()?;
        let (rules_name, rules) = self.rules.clone()?;
        let plan = GameSetup {
            rules: rules.with_target(target).map_err(FormError::Target)?,
            rules_name,
            gods: self.gods,
            manual: self.manual,
            scores: Some(scores).filter(|scores| !scores.is_empty()),
            ..self.seating()
        };
        plan.people.iter().try_for_each(|name| text::name(name).map(drop))?;
        plan.check()?;
        Ok(plan)
    }
}

fn target(points: u64) -> TextField {
    TextField::new(&commas(points), 10)
}
