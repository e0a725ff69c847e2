//! A game at this keyboard: set up, opened, played, and perhaps played again.

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use super::args::{self, Dice, Play};
use super::{Config, Home, output};
use crate::ai::{Bot, Kind, Terms};
use crate::console::{self, Console};
use crate::plain::Plain;
use crate::record::{Record, Resumed, Saver};
use crate::session::{
    Begin, Exit, Front, Lesson, Live, Plan, Session, Speed, Viewer, archive, long_game_warning,
};
use crate::solver::Patience;
use crate::table::Seed;
use crate::text::{self, io_reason, parse_number};
use crate::tui::{Look, Theme, Tui};
use crate::words;

impl args::Look {
    pub(super) fn is_plain(&self) -> bool {
        self.plain || !console::is_capable()
    }

    pub(super) fn speed(&self, config: &Config) -> Speed {
        self.speed.unwrap_or(if self.is_plain() {
            Speed::Instant
        } else {
            config.speed.unwrap_or(Speed::Normal)
        })
    }

    /// Takes over the terminal.
    pub(super) fn tui(&self, config: &Config) -> Result<Tui, String> {
        let mut look = Look::for_environment(|name| std::env::var(name).ok(), cfg!(windows));
        look.ascii |= self.ascii || config.ascii;
        look.theme =
            self.theme.or(config.theme.filter(|_| look.theme != Theme::Mono)).unwrap_or(look.theme);
        look.keys = config.keys;
        let (console, size) = Console::terminal().map_err(|error| {
            format!("cannot use this terminal ({}); try --plain", io_reason(&error))
        })?;
        Ok(Tui::new(console, size, look))
    }

    pub(super) fn front(&self, config: &Config) -> Result<Box<dyn Front>, String> {
        if self.is_plain() {
            return Ok(Box::new(Plain::new(
                Console::lines(),
                config.keys,
                io::stdin().is_terminal() && io::stdout().is_terminal(),
            )));
        }
        Ok(Box::new(self.tui(config)?))
    }
}

impl args::Game {
    /// The game that these flags ask for. Seats that they leave open are filled as usual.
    pub(super) fn plan(&self, home: &Home, config: &Config) -> Result<Plan, String> {
        let (rules_name, rules) = config.rules(self.rules.rules.as_deref(), self.rules.target)?;
        let usual_people = || {
            let first = || Config::remembered(home.folders.as_ref()).names?.into_iter().next();
            config
                .names
                .clone()
                .unwrap_or_else(|| vec![first().unwrap_or_else(|| Plan::unnamed(0))])
        };
        let people = if self.player.is_empty() && self.ai.len() < 2 {
            usual_people()
        } else {
            self.player.clone()
        };
        let bots = match &config.ais {
            _ if !self.ai.is_empty() => self.ai.clone(),
            Some(ais) if self.player.len() < 2 && people.len() + ais.len() >= 2 => ais.clone(),
            _ => vec![Bot::BuiltIn(Kind::Todd); 2usize.saturating_sub(people.len())],
        };
        Ok(Plan { people, bots, rules, rules_name, gods: self.gods, ..Plan::default() })
    }
}

impl Play {
    fn skips_setup(&self) -> bool {
        let (game, look) = (&self.game, &self.look);
        let seats = !game.player.is_empty()
            || !game.ai.is_empty()
            || self.scores.is_some()
            || self.marked_in.is_some();
        let rules = game.rules.target.is_some()
            || game.rules.rules.is_some()
            || self.dice.is_some()
            || self.seed.is_some();
        seats
            || rules
            || game.record.is_some()
            || game.tutor
            || look.speed.is_some()
            || look.plain
            || look.ascii
    }

    fn plan(&self, home: &Home, config: &Config) -> Result<Plan, String> {
        let mut plan = self.game.plan(home, config)?;
        plan.manual = self
            .dice
            .map_or(config.manual == Some(true) && !plan.gods, |dice| dice == Dice::Manual);
        plan.scores = self
            .scores
            .as_deref()
            .map(|scores| parse_scores(scores, plan.seats().len()))
            .transpose()?;
        plan.marked_in.clone_from(&self.marked_in);
        plan.check().map(|()| plan)
    }
}

/// Reads `1500 0`, `1,500 0` and `1500,0` alike, by whichever gives a score for each seat.
fn parse_scores(words: &[String], seats: usize) -> Result<Vec<u64>, String> {
    let words: Vec<&str> = words
        .iter()
        .flat_map(|word| word.split_whitespace())
        .map(|word| word.trim_end_matches(','))
        .collect();
    let split: Vec<&str> = words.iter().flat_map(|word| word.split(',')).collect();
    let scores = if split.len() == seats { split } else { words };
    scores
        .into_iter()
        .map(parse_number)
        .collect::<Result<_, _>>()
        .map_err(|reason| format!("--scores: {reason}"))
}

/// What the setup screen opens with: the config, then the last setup's choices, then the usual.
fn usual_plan(home: &Home, config: &Config, gods: bool) -> Plan {
    let (last, usual) = (Config::remembered(home.folders.as_ref()), Plan::default());
    let target = config
        .target
        .or(last.target.filter(|_| config.rules.is_none() || config.rules == last.rules));
    let chosen = Config { rules: config.rules.clone().or(last.rules), target, ..Config::default() };
    let (rules_name, rules) = chosen.rules(None, None).unwrap_or((usual.rules_name, usual.rules));
    let people = config.names.clone().or(last.names).unwrap_or(usual.people);
    let mut bots = config.ais.clone().or(last.ais).unwrap_or(usual.bots);
    bots.resize(bots.len().max(2usize.saturating_sub(people.len())), Bot::BuiltIn(Kind::Todd));
    Plan {
        people,
        bots,
        rules,
        rules_name,
        gods,
        manual: !gods && config.manual.or(last.manual) == Some(true),
        ..Plan::default()
    }
}

/// A game ready for its first frame.
struct Opened {
    live: Live,
    bots: Vec<Option<Bot>>,
}

struct Local<'a> {
    home: &'a Home,
    config: Config,
    speed: Speed,
    terms: Terms,
    tutor: bool,
    /// What to leave on the terminal once the table has gone.
    last_words: Vec<String>,
    plain: bool,
}

pub(super) fn play(home: &Home, args: &Play) -> Result<(), String> {
    let mut local = Local::new(home, &args.look)?;
    local.tutor |= args.game.tutor;
    local.terms.timeout = args.game.bots.bot_timeout;
    // Whatever can be refused is refused here, before the terminal is touched.
    let opened = match &args.resume {
        Some(Some(path)) => Some(local.resume(Saver::resume(path)?, &args.game.ai)?),
        Some(None) => {
            let game = archive::unfinished(home.folders()?, true, |_| true);
            Some(local.resume(
                game.ok_or(
                    "there is no unfinished game to resume, unless another farkle is playing it",
                )?,
                &args.game.ai,
            )?)
        }
        None if args.skips_setup() => Some(local.open(
            &args.plan(home, &local.config)?,
            args.seed.map(Seed::from),
            args.game.record.as_deref(),
        )?),
        None => None,
    };
    let mut front = args.look.front(&local.config)?;
    let played = match opened {
        Some(opened) => local.series(&mut *front, opened),
        None => local.setup(&mut *front, args.game.gods),
    };
    local.leave(front, played)
}

pub(super) fn learn(home: &Home, look: &args::Look) -> Result<(), String> {
    let mut local = Local::new(home, look)?;
    let mut front = look.front(&local.config)?;
    let played = local.lesson(&mut *front).and_then(|exit| {
        if exit == Exit::Again { local.setup(&mut *front, false) } else { Ok(()) }
    });
    local.leave(front, played)
}

impl<'a> Local<'a> {
    fn new(home: &'a Home, look: &args::Look) -> Result<Self, String> {
        let config = home.config()?;
        let terms =
            Terms { patience: Patience::Background, timeout: std::time::Duration::from_secs(5) };
        Ok(Self {
            home,
            speed: look.speed(&config),
            terms,
            tutor: config.tutor,
            config,
            last_words: Vec::new(),
            plain: look.is_plain(),
        })
    }

    fn leave(self, front: Box<dyn Front>, played: Result<(), String>) -> Result<(), String> {
        drop(front);
        // After a table the terminal may be gone, and that is no failure.
        played.and(
            output::lines(&self.last_words)
                .or_else(|error| if self.plain { Err(error) } else { Ok(()) }),
        )
    }

    fn setup(&mut self, front: &mut dyn Front, gods: bool) -> Result<(), String> {
        let mut plan = usual_plan(self.home, &self.config, gods);
        let playable =
            |record: &Record| !record.steps().is_empty() && seat_bots(record, &[]).is_ok();
        loop {
            let unfinished = self
                .home
                .folders
                .as_ref()
                .and_then(|folders| archive::unfinished(folders, false, playable));
            // The game is only named here: holding it open would lock others out of it.
            let unfinished =
                unfinished.map(|game| (words::game_summary(&game.record), game.path().to_owned()));
            let opened = match (
                front.setup(&mut plan, unfinished.as_ref().map(|game| &*game.0)),
                unfinished,
            ) {
                (Begin::Start, _) => {
                    self.home.folders.iter().for_each(|folders| Config::remember(folders, &plan));
                    self.open(&plan, None, None)?
                }
                (Begin::Resume, Some((_, path))) => self.resume(Saver::resume(&path)?, &[])?,
                (Begin::Learn, _) if self.lesson(front)? == Exit::Again => continue,
                _ => return Ok(()),
            };
            return self.series(front, opened);
        }
    }

    fn lesson(&self, front: &mut dyn Front) -> Result<Exit, String> {
        let speed = if self.speed == Speed::Normal { Speed::Slow } else { self.speed };
        let session = Session::start(Lesson::begin(speed)?, vec![None; 2], self.terms);
        let exit = front.play(&session, &Viewer { hints: false, ..Viewer::local(false) });
        session.close();
        Ok(exit)
    }

    fn open(&self, plan: &Plan, seed: Option<Seed>, path: Option<&Path>) -> Result<Opened, String> {
        let record = plan.record(seed)?;
        let saver = match path {
            Some(path) => archive::create_at(path)?,
            None => {
                self.home.folders().and_then(|folders| archive::create(&folders.games(), &record))
            }
        };
        self.note(saver.as_ref().ok().map(Saver::path), true);
        let header = record.header.lines();
        let mut live = Live::new(record, saver, self.speed);
        live.save(&header);
        long_game_warning(&plan.rules).into_iter().for_each(|warning| live.note(warning));
        Ok(Opened { live, bots: plan.seat_bots() })
    }

    fn resume(&self, game: Resumed, commands: &[Bot]) -> Result<Opened, String> {
        let (name, header) = (text::path(game.path()), &game.record.header);
        let over = game.record.game().winner().is_some();
        if header.hash.is_some() && !over {
            return Err(format!(
                "{name}: this game is at a hosted table; `farkle host` goes on with it"
            ));
        }
        let bots =
            seat_bots(&game.record, commands).map_err(|reason| format!("{name}: {reason}"))?;
        let (mut record, saver, notice) = game.begin()?;
        self.note(Some(saver.path()), !over);
        // A typed record has no dice to come until it is given some.
        let seed = (record.header.seed.is_none() && !over)
            .then(Seed::random)
            .transpose()
            .map_err(|error| io_reason(&error))?;
        record.header.seed = record.header.seed.or(seed);
        let mut live = Live::new(record, Ok(saver), self.speed);
        live.save(&seed.map(|seed| format!("seed {seed}\n")).unwrap_or_default());
        notice.into_iter().for_each(|notice| live.note(notice));
        Ok(Opened { live, bots })
    }

    fn note(&self, path: Option<&Path>, unfinished: bool) {
        self.home
            .folders
            .as_ref()
            .zip(path)
            .into_iter()
            .for_each(|(folders, path)| archive::note(folders, path, unfinished));
    }

    /// Plays a game, and rematches for as long as they are asked for.
    fn series(&mut self, front: &mut dyn Front, mut opened: Opened) -> Result<(), String> {
        loop {
            let (header, bots) = (opened.live.record.header.clone(), opened.bots.clone());
            // With a chosen seed, AIs wait for the solver, so that the game repeats.
            let seeded = header.seed.filter(Seed::is_chosen);
            let patience = if seeded.is_some() { Patience::Wait } else { Patience::Background };
            let session =
                Session::start(opened.live, opened.bots, Terms { patience, ..self.terms });
            let exit = front.play(&session, &Viewer::local(self.tutor));
            let path = session.close();
            let live = session.lock();
            let won = live.game().winner().is_some();
            if won {
                self.note(path.as_deref(), false);
            }
            self.last_words = last_words(path, won, live.unsaved.as_deref(), &bots);
            if exit != Exit::Again {
                return Ok(());
            }
            let people = header
                .seats
                .iter()
                .filter(|seat| seat.bot.is_none())
                .map(|seat| seat.name.clone())
                .collect();
            let bots = bots.into_iter().flatten().collect();
            let plan = Plan {
                people,
                bots,
                rules: header.rules,
                gods: header.gods,
                manual: header.manual,
                ..Plan::default()
            };
            opened = self.open(&plan, seeded.map(Seed::next), None)?;
        }
    }
}

fn last_words(
    path: Option<PathBuf>,
    won: bool,
    unsaved: Option<&str>,
    bots: &[Option<Bot>],
) -> Vec<String> {
    let commands = " --ai exec:COMMAND"
        .repeat(bots.iter().filter(|bot| matches!(bot, Some(Bot::Exec(_)))).count());
    vec![match path.as_deref().map(output::shell_word) {
        Some(path) if won => format!("Saved. To look back on it: farkle review {path}"),
        Some(path) => format!("Saved. To go on: farkle --resume {path}{commands}"),
        None => format!("This game could not be saved. {}", unsaved.unwrap_or_default()),
    }]
}

/// Who plays each seat of a saved game. A record names no command, so those come from `commands`.
fn seat_bots(record: &Record, commands: &[Bot]) -> Result<Vec<Option<Bot>>, String> {
    if commands.iter().any(|bot| !matches!(bot, Bot::Exec(_))) {
        return Err(
            "a saved game keeps its AIs; --ai is only for giving an exec: bot's command again"
                .into(),
        );
    }
    crate::session::seat_bots(&record.header, commands)
}
