//! The first screen, and the two short menus behind it.

use std::path::PathBuf;
use std::rc::Rc;
use std::time::Duration;

use anyhow::Result;

use super::LocalPlay;
use super::people::KnownPeople;
use super::setup::SetupForm;
use crate::ai::{Bot, Kind};
use crate::app::{
    Action, Body, Command, Content, Context, Field, Input, Job, Menu, Next, OnEnter, Options, Page,
    Reader, Row, Screen, Usual, words,
};
use crate::app::{HomeAction, Submenu};
use crate::league::Stats;
use crate::record::Record;
use crate::session::setup::{GameSetup, Programs};
use crate::store::{Folders, Ledger, saved_games};
use crate::text::{self, MAX_NAME, capital};

/// A machine that sleeps stops the wait for midnight, so the wait is short.
const LONGEST_WAIT: Duration = Duration::from_secs(60);

fn row(action: impl Into<Action>, label: &'static str, key: char, word: &'static str) -> Command {
    Command::new(action, label).letter(key).words(&[word])
}

impl Submenu {
    fn commands(self) -> Vec<Command> {
        use HomeAction::{
            AddGame, BackUp, Card, Import, Lesson, People, Practice, Rules, SavedGames,
            Spreadsheet, Statistics,
        };
        match self {
            Self::Learn => vec![
                row(Lesson, "The lesson", 'l', "learn").about("the rules, in five minutes"),
                row(Rules, "The rules", '?', "rules").about("those in force, to read"),
                row(Practice, "Practice", 't', "practice")
                    .about("one habit at a time, until it is mended"),
                row(Card, "The card", 'k', "card").about("rules of thumb to remember"),
            ],
            Self::Scores => vec![
                row(Statistics, "The league", 's', "stats")
                    .words(&["league"])
                    .about("wins, records, and a page for each person"),
                row(SavedGames, "Saved games", 'g', "games")
                    .about("go on with, replay, review or delete one"),
                row(People, "People", 'e', "people")
                    .about("put a name right, make two one, or leave one out"),
                row(AddGame, "Add a game", 'f', "add").about("one from paper, by its final scores"),
                row(BackUp, "Back up", 'b', "backup").about("everything, in one file"),
                row(Import, "Import", 'i', "import").about("bring in a backup, or one game"),
                row(Spreadsheet, "Spreadsheet", 'x', "csv").about("the results, as a CSV file"),
            ],
        }
    }
}

impl Screen for Submenu {
    fn content(&self, _: &Context) -> Content<'_> {
        let title = if *self == Self::Learn { "Learn" } else { "Scores" };
        Page::menu(title, self.commands().into_iter().map(Row::from).collect()).into()
    }

    fn update(&mut self, action: Action, _: &str, _: &mut Context) -> Result<Next> {
        Ok(Next::back_with(action))
    }
}

pub(crate) struct Home {
    local: Rc<LocalPlay>,
    unfinished: Option<Unfinished>,
    scorepad: GameSetup,
    /// Why a game would not have the rules of last time.
    warning: Option<String>,
    /// Reading every saved game is slow, so the first frame does not wait for it.
    loading: Option<Job<Option<(Stats, Ledger)>>>,
    stats: Stats,
    last_series: Option<LastSeries>,
    /// Whether a screen has been opened that can delete games or rename people.
    is_stale: bool,
}

/// The game that can be resumed. Holding it open would lock other processes out of it.
struct Unfinished {
    path: PathBuf,
    scores: String,
    is_scorepad: bool,
}

fn unfinished(folders: &Folders, ledger: Option<&Ledger>) -> Option<Unfinished> {
    let is_playable = |record: &Record| {
        !record.steps().is_empty() && Programs::for_game(&record.header, &[]).is_ok()
    };
    let game = saved_games::unfinished(folders, ledger, is_playable)?;
    let path = game.path().to_owned();
    let mut record = game.record;
    saved_games::rename_people(folders, &path, &mut record);
    Some(Unfinished {
        path,
        scores: words::leading_scores(&record),
        is_scorepad: record.header.is_scorepad(),
    })
}

/// The game played last, if it is over and a rematch would go on with its series, and the wins so far.
type LastSeries = (PathBuf, String);

/// One game against an AI is no series yet, since Play gives the same again.
fn last_series(folders: &Folders) -> Option<LastSeries> {
    let path = saved_games::latest(folders)?;
    let record = saved_games::open(folders, &path).ok()?;
    record.game().winner()?;
    let is_series = !record.header.series.is_empty() || record.header.people().count() >= 2;
    if !is_series || Programs::for_game(&record.header, &[]).is_err() {
        return None;
    }
    Some((path, words::series_with(&record)?))
}

fn warning(local: &LocalPlay) -> Option<String> {
    local.missing_rules(Usual::Game).or_else(|| local.missing_rules(Usual::Scorepad))
}

impl Home {
    pub fn new(local: Rc<LocalPlay>, context: &Context) -> Self {
        let folders = local.folders.clone();
        let load = move || Ledger::counted(folders.as_ref()?).ok();
        Self {
            unfinished: local.folders.as_ref().and_then(|folders| unfinished(folders, None)),
            scorepad: local.usual_scorepad(),
            warning: warning(&local),
            loading: Some(Job::start(context.waker.clone(), move || {
                load().map(|ledger| (ledger.stats(), ledger))
            })),
            stats: Stats::default(),
            last_series: local.folders.as_ref().and_then(last_series),
            is_stale: false,
            local,
        }
    }

    pub fn has_unfinished_scorepad(&self) -> bool {
        self.unfinished.as_ref().is_some_and(|game| game.is_scorepad)
    }

    fn rows(&self, setup: &GameSetup, context: &Context) -> Vec<Row> {
        use HomeAction::{
            Daily, GoOn, KeepScore, Name, NewGame, Open, Play, Rematch, SetUpScorepad,
        };
        let news = |command: Command| Row { is_news: true, ..command.into() };
        let go_on = self
            .unfinished
            .as_ref()
            .map(|game| row(GoOn, "Go on", 'r', "resume").about(game.scores.clone()));
        let play = row(Play, "Play", 'p', "start")
            .words(&["play", "y", "yes"])
            .about(self.players(setup, context));
        // A script cannot know whether there is a game to go on with, so its Enter always starts one.
        let (go_on, play) = match go_on {
            Some(go_on) if context.is_attended() => (Some(go_on.key(Input::Enter)), play),
            go_on => (go_on, play.key(Input::Enter)),
        };
        let name = (self.local.asks_name.get() && context.is_attended()).then(|| {
            let field = Field { on_enter: OnEnter::PassOn, ..Field::text("", MAX_NAME) };
            Row::with_field(Command::new(Name, "Your name").about("type it, or just Enter"), field)
                .asking("Welcome to Farkle. Your name?")
        });
        let streak = words::home::streak(&self.stats, setup);
        let daily = row(Daily, "Daily", 'd', "daily")
            .about(streak.clone().unwrap_or(words::home::DAILY.into()));
        let play = Row { commands: ladder_steps(setup), ..news(play) };
        let rematch = self.last_series.as_ref().map(|(_, wins)| {
            news(
                row(Rematch, "Rematch", 'a', "again").about(format!("the series stands at {wins}")),
            )
        });
        let has_people = self.scorepad.seats.len() >= 2;
        let other_people = Command::new(SetUpScorepad, "other people or rules").key(Input::Right);
        let keep_score = row(KeepScore, "Keep score", 'w', "scorepad")
            .about(words::home::keep_score(&self.scorepad, setup));
        let learn = if name.is_some() {
            words::home::FIRST_LESSON
        } else {
            "the lesson, the rules, practice"
        };
        let rest = [
            Row {
                commands: has_people.then_some(other_people).into_iter().collect(),
                ..keep_score.into()
            },
            row(NewGame, "New game", 'c', "change")
                .about(words::home::new_game(self.local.open_hosting.is_some()))
                .into(),
            Row { is_news: streak.is_some(), ..daily.into() },
            Command::new(Open(Submenu::Learn), "Learn").about(learn).into(),
            Command::new(Open(Submenu::Scores), "Scores")
                .about("the league, saved games, people, backups")
                .into(),
            row(Action::OpenOptions, "Options", 'o', "options")
                .about("speed, theme, voices, bell, tutor")
                .into(),
        ];
        go_on.map(news).into_iter().chain(name).chain([play]).chain(rematch).chain(rest).collect()
    }

    /// The commands that work at home but have no row.
    fn commands(&self, setup: &GameSetup) -> Vec<Command> {
        let host = self
            .local
            .open_hosting
            .as_ref()
            .map(|_| row(HomeAction::Host, "host a table over ssh", 'h', "host"));
        let house = Command::new(crate::app::SetupAction::HouseRules, "change the house rules")
            .words(&["house", "house rules"]);
        let behind = [Submenu::Learn, Submenu::Scores].into_iter().flat_map(Submenu::commands);
        let unseen = behind.chain(host).chain([house]).map(|command| command.in_footer(false));
        let next =
            only_opponent(setup).filter(|kind| self.has_beaten(setup, *kind)).and_then(Kind::next);
        let next = next.map(|kind| {
            let label = format!("take on {}", capital(kind.word()));
            Command::new(HomeAction::TakeOn(kind), label)
                .letter('n')
                .words(&["next"])
                .about(words::home::step_up(kind))
        });
        next.into_iter().chain(unseen).chain([row(Action::Quit, "quit", 'q', "quit")]).collect()
    }

    /// Who plays, and on the full screen the ladder of AIs.
    fn players(&self, setup: &GameSetup, context: &Context) -> String {
        let mut players = words::home::players(setup);
        if context.is_full_screen()
            && let Some(chosen) = only_opponent(setup)
        {
            let rungs = ladder(chosen).into_iter().map(|kind| (kind, self.has_beaten(setup, kind)));
            players += &format!("    {}", words::home::ladder(rungs, chosen, context.prefs.ascii));
        }
        players
    }

    fn has_beaten(&self, setup: &GameSetup, kind: Kind) -> bool {
        let mut against = setup.clone();
        against.set_opponent(kind);
        self.stats.has_beaten(&against.header())
    }
}

/// The AI, if the setup is one person against one that is built in.
fn only_opponent(setup: &GameSetup) -> Option<Kind> {
    if let ([_], [Bot::BuiltIn(kind)]) = (&setup.people()[..], &setup.bots()[..]) {
        Some(*kind)
    } else {
        None
    }
}

/// The AIs to work up through, with the chosen one among them.
fn ladder(chosen: Kind) -> Vec<Kind> {
    let usual: Vec<Kind> = std::iter::successors(Some(Kind::Steady), |kind| kind.next()).collect();
    Kind::BY_STRENGTH
        .iter()
        .copied()
        .filter(|kind| *kind == chosen || usual.contains(kind))
        .collect()
}

fn ladder_steps(setup: &GameSetup) -> Vec<Command> {
    let Some(chosen) = only_opponent(setup) else { return Vec::new() };
    let step = |step, key, label| {
        Command::new(HomeAction::Oppose(crate::store::cycle(&ladder(chosen), &chosen, step)), label)
            .key(key)
    };
    vec![step(-1, Input::Left, "").in_footer(false), step(1, Input::Right, "another AI")]
}

impl Screen for Home {
    fn content(&self, context: &Context) -> Content<'_> {
        let setup = self.local.setup.borrow();
        // With several people, nobody could tell whose wins these were.
        let records = if setup.people().len() == 1 {
            self.stats.head_to_heads(&setup.header())
        } else {
            Vec::new()
        };
        let game = if context.is_full_screen() {
            words::home::usual_game(&setup)
        } else {
            words::home::game(&setup)
        };
        let banner =
            [capital(&game)].into_iter().chain(records.iter().map(words::home::head_to_head));
        let menu = Menu {
            banner: Some(banner.collect()),
            resets_focus: true,
            ..Menu::of(self.rows(&setup, context))
        };
        // The daily game changes at midnight.
        let timeout = Some(text::until_tomorrow().min(LONGEST_WAIT));
        Page {
            timeout,
            warning: self.warning.clone(),
            ..Page::new("Farkle", Body::Menu(menu), self.commands(&setup))
        }
        .into()
    }

    fn update(&mut self, action: Action, text: &str, context: &mut Context) -> Result<Next> {
        let local = &self.local;
        let setup = self.local.setup.borrow().clone();
        let action = match action {
            Action::Home(action) => action,
            Action::OpenOptions => return Ok(Next::open(Options::LOCAL)),
            action => {
                return SetupForm::new(local.clone(), Vec::new()).update(action, text, context);
            }
        };
        self.is_stale |= matches!(
            action,
            HomeAction::SavedGames | HomeAction::People | HomeAction::AddGame | HomeAction::Import
        );
        Ok(match action {
            HomeAction::Name => {
                if !text.trim().is_empty() {
                    local.setup.borrow_mut().set_people(vec![text::name(text)?]);
                    local.remember_setup();
                }
                local.asks_name.set(false);
                Next::Stay
            }
            HomeAction::GoOn => match &self.unfinished {
                Some(game) => local.go_on_with(&game.path, context)?,
                None => Next::Stay,
            },
            HomeAction::Play => local.start(context)?,
            HomeAction::Oppose(kind) => {
                local.setup.borrow_mut().set_opponent(kind);
                Next::Stay
            }
            HomeAction::TakeOn(kind) => {
                local.setup.borrow_mut().set_opponent(kind);
                local.start(context)?
            }
            HomeAction::KeepScore if self.scorepad.seats.len() >= 2 => {
                local.keep_score(&self.scorepad, context)?
            }
            HomeAction::KeepScore | HomeAction::SetUpScorepad => {
                let known = super::setup::known_people(&self.stats);
                Next::open(SetupForm::for_scorepad(
                    local.clone(),
                    self.scorepad.clone(),
                    known,
                    context,
                ))
            }
            HomeAction::NewGame => {
                local.asks_name.set(false);
                Next::open(SetupForm::new(local.clone(), super::setup::known_people(&self.stats)))
            }
            HomeAction::Daily => local.daily(setup.person(), text::today(), context),
            HomeAction::Open(submenu) => Next::open(submenu),
            HomeAction::Lesson => local.lesson(context)?,
            HomeAction::Rules => Next::open(Reader::rules(&setup.rules, setup.gods)),
            HomeAction::Practice => {
                Next::open(local.practice(setup.rules, None, None, None, context))
            }
            HomeAction::Card => local.card(context),
            HomeAction::Statistics => local.statistics(context)?,
            HomeAction::SavedGames => local.saved_games(context)?,
            HomeAction::People => KnownPeople::open(local)?,
            HomeAction::AddGame => local.add_paper_game()?,
            HomeAction::BackUp => local.back_up()?,
            HomeAction::Import => local.import()?,
            HomeAction::Spreadsheet => local.spreadsheet()?,
            HomeAction::Rematch => match &self.last_series {
                Some((path, _)) => local.rematch(path, context)?,
                None => Next::Stay,
            },
            HomeAction::Host => local.host(),
        })
    }

    fn uncover(&mut self, context: &Context) {
        if self.is_stale {
            *self = Self::new(self.local.clone(), context);
        } else {
            // Rules may have been saved meanwhile.
            self.scorepad = self.local.usual_scorepad();
            self.warning = warning(&self.local);
        }
    }

    fn refresh(&mut self, context: &mut Context) -> Result<Next> {
        // The line mode says home only once, so it waits to say all of it.
        let wait = if context.is_full_screen() { Duration::ZERO } else { Duration::MAX };
        if let Some(job) = &self.loading
            && let Some(loaded) = job.take(wait)?
        {
            self.loading = None;
            if let Some((stats, ledger)) = loaded {
                self.stats = stats;
                if self.unfinished.as_ref().is_some_and(|game| ledger.is_outdated(&game.path)) {
                    self.unfinished = unfinished(self.local.folders()?, Some(&ledger));
                }
            }
        }
        Ok(Next::Stay)
    }
}
