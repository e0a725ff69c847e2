//! The form for a new game, or for a scorepad.

use std::cell::RefCell;
use std::rc::Rc;

use anyhow::{Result, anyhow, bail, ensure};

use super::LocalPlay;
use super::house_rules::HouseRules;
use super::seating::{self, SeatEditor};
use crate::ai::{Bot, Kind};
use crate::app::SetupAction;
use crate::app::{
    Action, Body, Command, Content, Context, Edit, Field, Filling, Form, Input, Next, OnEnter,
    Page, Row, Screen, Usual, words,
};
use crate::league::{PlayerId, Role, Stats};
use crate::record::DiceMode;
use crate::rules::Points;
use crate::session::Notice;
use crate::session::setup::{Entrant, EntrantId, First, GameSetup};
use crate::store::saved_rules;
use crate::text::{self, MAX_NAME, commas, list, parse_number, parse_scores, parse_switch};

const REAL: &str = "real";
const ON_SCREEN: &str = "on screen";
const SCOREPAD: &str = "scorepad";
/// How many known people the line mode's question suggests.
const SUGGESTED: usize = 4;
/// The arrows change the target by this much, from one step up to `MOST_TARGET_STEPS`.
const TARGET_STEP: Points = 1000;
const MOST_TARGET_STEPS: Points = 1000;
/// The most characters that can be typed in each field.
const MAX_TARGET_TEXT: usize = 10;
const MAX_RULES_TEXT: usize = 400;
const MAX_SCORES_TEXT: usize = 320;

pub(super) struct SetupForm {
    local: Rc<LocalPlay>,
    usual: Usual,
    /// For a new game, this is home's own setup.
    setup: Rc<RefCell<GameSetup>>,
    /// The AI that gives way to a second person.
    filler: Option<EntrantId>,
    /// The people who have played here, to offer as names are typed.
    known: Vec<String>,
    /// Why these are not the rules of last time, until others are chosen.
    missing_rules: Option<String>,
    /// Whether the game begins when the form closes, as it does after the line mode's last question.
    starts_on_close: bool,
    is_filled: bool,
}

impl SetupForm {
    pub fn new(local: Rc<LocalPlay>, known: Vec<String>) -> Self {
        let setup = local.setup.clone();
        let filler = seating::filler(&setup.borrow());
        Self {
            local,
            usual: Usual::Game,
            setup,
            filler,
            known,
            missing_rules: None,
            starts_on_close: false,
            is_filled: false,
        }
    }

    pub fn for_scorepad(
        local: Rc<LocalPlay>,
        setup: GameSetup,
        known: Vec<String>,
        context: &Context,
    ) -> Self {
        Self {
            usual: Usual::Scorepad,
            filler: seating::filler(&setup),
            setup: Rc::new(setup.into()),
            known,
            missing_rules: local.missing_rules(Usual::Scorepad),
            is_filled: false,
            starts_on_close: !context.is_full_screen(),
            local,
        }
    }

    fn seat_rows(&self, setup: &GameSetup) -> Vec<Row> {
        use SetupAction::{AddAi, AddPerson, ChangeAi, Remove, Rename, Shift};
        let is_absent = |name: &&String| !setup.has_person(name);
        let absent: Vec<String> = self.known.iter().filter(is_absent).cloned().collect();
        let name =
            |value: &str| Field { suggestions: absent.clone(), ..Field::text(value, MAX_NAME) };
        let kinds: Vec<&str> = Kind::BY_STRENGTH.iter().map(|kind| kind.word()).collect();
        let seat = |(number, entrant): (usize, &Entrant)| {
            let id = entrant.id;
            let row = match &entrant.bot {
                None => Row::with_field(
                    Command::new(Rename(id), format!("Seat {number}")),
                    name(&entrant.name),
                )
                .asking(format!("Seat {number}?")),
                Some(bot) => {
                    let command = Command::new(ChangeAi(id), format!("Seat {number}, AI"))
                        .about(words::home::level(bot));
                    Row::with_field(command, Field::choice(bot.word(), &kinds))
                        .asking(format!("Seat {number}, an AI?"))
                }
            };
            let remove = Command::new(Remove(id), "remove")
                .key(Input::Edit(Edit::DeleteNextChar))
                .words(&["remove"]);
            let up = Command::new(Shift(id, -1), "up").letter('<').words(&["up"]);
            let down = Command::new(Shift(id, 1), "down").letter('>').words(&["down"]);
            Row { commands: vec![remove, up, down], ..row }
        };
        let offered = if absent.is_empty() {
            String::new()
        } else {
            format!(", such as {}", list(&absent[..absent.len().min(SUGGESTED)], "or"))
        };
        let add_person = Command::new(AddPerson, "Add a person").about("type a name, then Enter");
        let add = [
            Row::with_field(add_person, Field { on_enter: OnEnter::AskAgain, ..name("") })
                .asking(format!("Add a person{offered}? Enter goes on.")),
            Row::from(Command::new(AddAi, "Add an AI"))
                .asking(format!("Add an AI, weakest first: {}? Enter goes on.", Kind::choices())),
        ];
        let mut rows: Vec<Row> = (1..).zip(&setup.seats).map(seat).chain(add).collect();
        rows[0].heading = Some("Who plays");
        rows
    }

    fn game_rows(&self, setup: &GameSetup, context: &Context) -> Vec<Row> {
        use SetupAction::{Dice, First, Gods, HouseRules, Rules, Scores, Target};
        let row = |action, label, about: &'static str, field| {
            Row::with_field(Command::new(action, label).about(about), field)
        };

        let mut names: Vec<String> = setup.occupants().into_iter().map(|seat| seat.name).collect();
        names.push("random".into());
        let first = if setup.first == crate::session::setup::First::Random {
            names.len() - 1
        } else {
            setup.header().first.index()
        };
        let mut first = row(First, "First throw", "", Field::choice(&names[first], &names));
        first.question =
            context.is_attended().then(|| "Who throws first: a name, or random?".into());
        first.heading = Some("The game");

        let points = setup.rules.settings().target;
        let in_steps = |steps: Points| commas(TARGET_STEP * steps.clamp(1, MOST_TARGET_STEPS));
        let lower = in_steps(points.div_ceil(TARGET_STEP) - 1);
        let higher = in_steps(points / TARGET_STEP + 1);
        let steps = Some([lower, higher]);
        let target = row(
            Target,
            "Play to",
            "",
            Field { steps, ..Field::text(commas(points), MAX_TARGET_TEXT) },
        );

        let (known, abouts): (Vec<String>, Vec<&str>) = saved_rules::names().into_iter().unzip();
        let about = known
            .iter()
            .position(|name| *name == setup.rules_name)
            .map_or("from a file", |at| abouts[at]);
        let rules = Field::choice(text::replace_controls(&setup.rules_name), &known)
            .or_typed(MAX_RULES_TEXT);
        let rules = row(Rules, "Rules", about, rules)
            .asking(format!("Rules: {}, or a file?", known.join(", ")));

        let (dice, about) = match setup.dice {
            DiceMode::Auto => (ON_SCREEN, ""),
            DiceMode::Manual => (REAL, "throw your own, and type the faces"),
            DiceMode::Scorepad => (SCOREPAD, "throw your own, and type only the points"),
        };
        let dice = row(Dice, "Dice", about, Field::choice(dice, &[ON_SCREEN, REAL, SCOREPAD]));
        let scores = Field::text(text::spaced(setup.scores.iter().flatten()), MAX_SCORES_TEXT);
        let gods = if setup.gods { "they bless and curse, unasked" } else { "" };
        let gods = row(Gods, "Farkle Gods", gods, Field::switch(setup.gods));
        let host =
            Command::new(SetupAction::Host, "Over ssh").about("host a table with these rules");
        let is_any_game = self.usual == Usual::Game;
        let house_rules =
            Command::new(HouseRules, "House rules").about("change them, and save your own");
        let mut rows = vec![first, rules, house_rules.into(), target.asking("Points to play to?")];
        if is_any_game {
            rows.push(dice.asking("Dice: on screen, real, or scorepad?"));
        }
        if setup.dice.is_real() {
            rows.push(row(Scores, "Scores so far", "if begun on paper: 1500 0", scores));
        }
        if is_any_game {
            rows.push(if setup.dice.is_real() {
                gods
            } else {
                gods.asking("The Farkle Gods: on, or off?")
            });
        }
        if is_any_game && self.local.open_hosting.is_some() {
            rows.push(host.into());
        }
        rows
    }

    fn change_seats(
        &mut self,
        action: SetupAction,
        text: &str,
        context: &mut Context,
    ) -> Result<()> {
        let mut setup = self.setup.borrow_mut();
        let ids: Vec<EntrantId> = setup.seats.iter().map(|seat| seat.id).collect();
        let mut seating = SeatEditor { seats: &mut setup.seats, filler: &mut self.filler };
        let is_empty = text.trim().is_empty();
        match action {
            SetupAction::Rename(id) if !is_empty => seating.rename(id, text)?,
            SetupAction::Rename(id) | SetupAction::Remove(id) => {
                seating.remove(id);
            }
            SetupAction::ChangeAi(id) => seating.set(id, Entrant::ai(Bot::BuiltIn(text.parse()?))),
            SetupAction::Shift(id, step) => seating.shift(id, step),
            SetupAction::AddAi => {
                seating.add_ai(if is_empty { Kind::Steady } else { text.parse()? })?;
            }
            SetupAction::AddPerson if !is_empty => {
                if let Some(ai) = seating.add_person(text)? {
                    context
                        .note(format!("{} gives up its seat, now that two people play.", ai.name));
                }
            }
            _ => return Ok(()),
        }
        if setup.absent_first().is_some() {
            setup.first = First::Usual;
        }
        // A score from paper stays with its seat, and a new seat has none.
        let before: Vec<Option<usize>> =
            setup.seats.iter().map(|seat| ids.iter().position(|id| *id == seat.id)).collect();
        if let Some(scores) = setup.scores.as_mut().filter(|scores| scores.len() == ids.len()) {
            *scores = before.iter().map(|at| at.map_or(0, |at| scores[at])).collect();
        }
        if let Some(marks) = setup.marked_in.as_mut().filter(|marks| marks.len() == ids.len()) {
            *marks = before.iter().map(|at| at.is_some_and(|at| marks[at])).collect();
        }
        Ok(())
    }
}

/// The people who have played at this keyboard, those who play most first.
pub(super) fn known_people(stats: &Stats) -> Vec<String> {
    let is_known = |who: &PlayerId| {
        who.role == Role::Local
            && !(0..crate::rules::MAX_SEATS).any(|seat| who.name == GameSetup::unnamed(seat))
    };
    let mut people: Vec<_> =
        stats.players.iter().filter(|(who, _)| is_known(who) && !stats.is_left_out(who)).collect();
    people.sort_by_key(|(who, career)| (std::cmp::Reverse(career.games), *who));
    people.into_iter().map(|(who, _)| who.name.clone()).collect()
}

/// Loads other rules. They bring their own target, unless another has been asked for.
fn change_rules(setup: &mut GameSetup, name: &str) -> Result<()> {
    let target = setup.rules.settings().target;
    let is_asked =
        saved_rules::load(&setup.rules_name).is_ok_and(|(_, own)| own.settings().target != target);
    let (name, rules) = saved_rules::load(name)?;
    setup.rules = if is_asked { rules.with_target(target).unwrap_or(rules) } else { rules };
    setup.rules_name = name;
    Ok(())
}

fn change_game(
    setup: &mut GameSetup,
    action: SetupAction,
    text: &str,
    context: &mut Context,
) -> Result<()> {
    match action {
        SetupAction::First => {
            let first = First::parse(text)?;
            setup.check_first(&first)?;
            setup.first = first;
        }
        SetupAction::Target => {
            let rules = setup.rules.with_target(parse_number(text)?);
            setup.rules = rules.map_err(|error| anyhow!(error.to_string().replace('`', "")))?;
        }
        SetupAction::Rules => change_rules(setup, text)?,
        SetupAction::Dice => {
            setup.dice = match text.to_lowercase().as_str() {
                REAL | "manual" => DiceMode::Manual,
                ON_SCREEN | "screen" | "auto" => DiceMode::Auto,
                SCOREPAD => DiceMode::Scorepad,
                _ => bail!("dice are {ON_SCREEN}, {REAL} or {SCOREPAD}"),
            };
            if !setup.dice.is_real() {
                setup.clear_scorepad();
            }
            if setup.dice.is_real() && std::mem::take(&mut setup.gods) {
                context.note("The Gods have left: they need the program's dice.");
            }
        }
        SetupAction::Scores => {
            let scores = parse_scores(text, Some(setup.seats.len()))?;
            setup.clear_scorepad();
            if !scores.is_empty() {
                setup.scores = Some(scores);
            }
        }
        SetupAction::Gods => {
            let gods = parse_switch(text)?;
            ensure!(!(gods && setup.dice.is_real()), "the Gods need the program's dice");
            setup.gods = gods;
        }
        _ => {}
    }
    Ok(())
}

impl Screen for SetupForm {
    fn content(&self, context: &Context) -> Content<'_> {
        let setup = self.setup.borrow();
        let form = Form {
            rows: [self.seat_rows(&setup), self.game_rows(&setup, context)].concat(),
            filling: Filling::InTurn,
            instructions: "Enter keeps what is in brackets. For a seat you can also type remove, up or down.",
            opens_at: Some(SetupAction::AddPerson.into()),
        };
        let commands =
            vec![Command::new(SetupAction::Start, "start").key(Input::Enter), Command::back()];
        let warning = Notice::long_game(&setup.rules).map(|notice| words::notice(&notice));
        let warning = self.missing_rules.clone().or(warning);
        let title = if self.usual == Usual::Game { "New game" } else { "Keep score" };
        Page { warning, ..Page::new(title, Body::Form(form), commands) }.into()
    }

    fn update(&mut self, action: Action, text: &str, context: &mut Context) -> Result<Next> {
        match action {
            Action::Setup(SetupAction::Start) if self.usual == Usual::Scorepad => {
                return self.local.keep_score(&self.setup.borrow(), context);
            }
            Action::Setup(SetupAction::Start) => return self.local.start(context),
            Action::Setup(SetupAction::Host) => return Ok(self.local.host()),
            Action::Setup(SetupAction::HouseRules) => {
                self.missing_rules = None;
                return Ok(Next::open(HouseRules::new(self.local.clone(), self.setup.clone())));
            }
            Action::Setup(action) => {
                self.change_seats(action, text, context)?;
                change_game(&mut self.setup.borrow_mut(), action, text, context)?;
                if action == SetupAction::Rules {
                    self.missing_rules = None;
                }
            }
            _ => {}
        }
        Ok(Next::Stay)
    }

    fn back(&mut self) -> Next {
        self.is_filled = self.starts_on_close;
        if self.is_filled { Next::Stay } else { Next::Close }
    }

    fn refresh(&mut self, context: &mut Context) -> Result<Next> {
        if self.is_filled {
            self.local.keep_score(&self.setup.borrow(), context)
        } else {
            Ok(Next::Stay)
        }
    }
}
