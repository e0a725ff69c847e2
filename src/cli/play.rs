//! A game at this keyboard: opened, played, and perhaps played again.

use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result, bail};

use super::args::{self, PlayArgs};
use super::setup_flags::usual_setup;
use super::{User, output};
use crate::ai::{Bot, BotOptions};
use crate::app::{BlockingFrontEnd, Exercise, Exit, Lesson, Viewer};
use crate::coach::{Analysis, AnalysisView};
use crate::notice::Notice;
use crate::record::{Daily, Record, Resumed};
use crate::session::{LiveGame, Session};
use crate::setup::{First, GameSetup, Series};
use crate::solver::{Engine, WaitForSolver};
use crate::store::{Config, saved_games};
use crate::table::Seed;
use crate::{text, words};

/// A game ready for its first frame.
pub(super) struct ReadyGame {
    pub live: LiveGame,
    bots: Vec<Option<Bot>>,
}

pub(super) struct LocalPlay<'a> {
    pub user: &'a User,
    pub config: Config,
    pub bot_options: BotOptions,
    /// Lines to print after the front end has closed.
    pub exit_lines: Vec<String>,
}

pub(super) fn play(user: &User, args: &PlayArgs) -> Result<()> {
    let mut local = LocalPlay::new(user)?;
    local.bot_options.timeout = args.game.bots.bot_timeout;
    // Open the game before taking over the terminal, so that any error is printed in the ordinary way.
    let opened = match &args.resume {
        Some(Some(path)) => Some(local.resume(Resumed::open(path)?, &args.game.ai)?),
        Some(None) => {
            let folders = user.folders()?;
            let last = saved_games::unfinished(folders, true, |_| true).context(
                "there is no unfinished game to resume, unless another farkle is playing it",
            )?;
            // For a person, prefer the game that home would offer: the latest that has at least one move.
            let has_move = |game: &Record| !game.steps().is_empty();
            let looks_on = crate::console::is_attended() && !has_move(&last.record);
            let offered = looks_on.then(|| saved_games::unfinished(folders, true, has_move));
            let game = offered.flatten().unwrap_or(last);
            Some(local.resume(game, &args.game.ai)?)
        }
        None if args.skips_home() => Some(local.open(
            &args.setup(user, &local.config)?,
            args.seed.map(Seed::from),
            args.game.record.as_deref(),
        )?),
        None => None,
    };
    local.attend(&args.display, args.game.tutor, args.game.gods, |local, front| {
        opened.map_or(Ok(Exit::Home), |opened| local.series(front, opened))
    })
}

pub(super) fn learn(user: &User, display: &args::DisplayArgs) -> Result<()> {
    LocalPlay::new(user)?.attend(display, false, false, |local, front| {
        local.lesson(front, &usual_setup(user, &local.config, false))
    })
}

/// `replay` and `review`, for a person or a pipe.
pub(super) fn analysis(
    user: &User,
    display: &args::DisplayArgs,
    analysis: &Arc<Analysis>,
    opening: AnalysisView,
) -> Result<()> {
    LocalPlay::new(user)?.attend(display, false, false, |local, front| {
        Ok(local.analysis(front, analysis, opening)?.unwrap_or(Exit::Quit))
    })
}

impl<'a> LocalPlay<'a> {
    pub fn new(user: &'a User) -> Result<Self> {
        let bot_options = BotOptions {
            wait_for_solver: WaitForSolver::InBackground,
            timeout: std::time::Duration::from_secs(5),
        };
        Ok(Self { user, config: user.config()?, bot_options, exit_lines: Vec::new() })
    }

    /// Opens a front end and runs `first` in it, followed by the home screen if `first` returns
    /// `Exit::Home`.
    pub fn attend(
        mut self,
        display: &args::DisplayArgs,
        tutor: bool,
        gods: bool,
        first: impl FnOnce(&mut Self, &mut dyn BlockingFrontEnd) -> Result<Exit>,
    ) -> Result<()> {
        let plain = display.is_plain();
        let mut front = display.front(self.user, &self.config, tutor)?;
        let played = first(&mut self, &mut *front).map(|exit| {
            if exit == Exit::Home {
                self.home(&mut *front, gods);
            }
        });
        drop(front);
        // The full screen may have ended because the terminal is gone, so failing to print is no error
        // then.
        played.and(
            output::lines(&self.exit_lines)
                .or_else(|error| if plain { Err(error) } else { Ok(()) }),
        )
    }

    pub fn lesson(&self, front: &mut dyn BlockingFrontEnd, usual: &GameSetup) -> Result<Exit> {
        // The opponent in the lesson is called Todd, so the pupil cannot have that name.
        let own =
            |name: &&String| **name != GameSetup::unnamed(0) && !name.eq_ignore_ascii_case("todd");
        let named = usual.people.first().filter(own);
        for (lesson, chapter) in Lesson::chapters(named.map_or("Pupil", String::as_str))? {
            let session =
                Session::start(chapter.at_speed(front.speed()), vec![None; 2], self.bot_options);
            let exit = front.play(&session, &Viewer::pupil(Exercise::Lesson(lesson)));
            session.close();
            if exit != Exit::Again {
                return Ok(exit);
            }
        }
        Ok(Exit::Home)
    }

    pub fn open(
        &self,
        setup: &GameSetup,
        seed: Option<Seed>,
        path: Option<&Path>,
    ) -> Result<ReadyGame> {
        let mut opened = self.begin(setup.record(seed)?, setup.seat_bots(), path)?;
        opened.live.note(Notice::absent_first(setup));
        Ok(opened)
    }

    /// A new game that goes on from part of another, with fresh dice.
    fn branch(&self, mut record: Record, bots: Vec<Option<Bot>>) -> Result<ReadyGame> {
        record.header = record.header.begun_now(None)?;
        self.begin(record, bots, None)
    }

    pub fn begin(
        &self,
        record: Record,
        bots: Vec<Option<Bot>>,
        path: Option<&Path>,
    ) -> Result<ReadyGame> {
        let saver = match path {
            Some(path) => Ok(saved_games::create_at(path)?),
            None => self.user.folders().map(|folders| saved_games::create(&folders.games(), "")),
        };
        let (text, warning) = (record.to_string(), Notice::long_game(&record.header.rules));
        let mut live = LiveGame::new(record).saved(saver, &text);
        self.note(&live);
        live.note(warning);
        Ok(ReadyGame { live, bots })
    }

    pub fn resume(&self, game: Resumed, commands: &[Bot]) -> Result<ReadyGame> {
        let (name, over) = (text::path(game.path()), game.record.game().winner().is_some());
        if game.record.header.hash.is_some() && !over {
            bail!(
                "{name}: this game's dice are with its hosted table. `farkle host` goes on with it, unless that \
                 table was given up; `farkle replay` can play on from any move, with fresh dice"
            );
        }
        let bots = seat_bots(&game.record, commands).context(name)?;
        let (mut record, saver, torn) = game.begin()?;
        // A record written by hand may have no seed, and needs one for the throws to come.
        let mut first = String::new();
        if record.header.seed.is_none() && !over {
            let seed = Seed::or_random(record.header.daily.map(Daily::seed))?;
            first = format!("seed {}\n", record.header.seed.insert(seed));
        }
        let mut live = LiveGame::new(record).saved(Ok(saver), &first);
        self.note(&live);
        live.note(torn.then_some(Notice::HalfWritten));
        Ok(ReadyGame { live, bots })
    }

    /// Adds this game to the list of unfinished games, or removes it if it has been won.
    fn note(&self, live: &LiveGame) {
        if let Some((folders, path)) = self.user.folders.as_ref().zip(live.path()) {
            saved_games::note(folders, path, live.game().winner().is_none());
        }
    }

    /// Shows a review or a replay, and plays on from it if the person asks. `None` if they did not.
    pub fn analysis(
        &mut self,
        front: &mut dyn BlockingFrontEnd,
        analysis: &Arc<Analysis>,
        opening: AnalysisView,
    ) -> Result<Option<Exit>> {
        let Some(steps) = front.analysis(analysis, opening) else { return Ok(None) };
        let opened = self.branch(analysis.branch(steps), seat_bots(&analysis.record, &[])?)?;
        self.series(front, opened).map(Some)
    }

    /// Plays a game, and more for as long as they are asked for.
    pub fn series(
        &mut self,
        front: &mut dyn BlockingFrontEnd,
        mut opened: ReadyGame,
    ) -> Result<Exit> {
        let mut series = Series::default();
        loop {
            let (header, bots) = (opened.live.header().clone(), opened.bots.clone());
            // With a chosen seed, AIs wait for the solver, so that the game repeats.
            let seeded = header.seed.filter(Seed::is_chosen);
            let wait_for_solver = if seeded.is_some() {
                self.user.wait_for_solver
            } else {
                WaitForSolver::InBackground
            };
            if header.daily.is_some() {
                // The daily game is quick to solve, and then the AI's moves and the grade are the same for
                // everyone.
                Engine::shared(&header.rules).duel(self.user.wait_for_solver);
            }
            let live = opened.live.at_speed(front.speed());
            let viewer =
                Viewer { hints: header.daily.is_none(), earlier: series, ..Viewer::local() };
            let session = Session::start(
                live,
                opened.bots,
                BotOptions { wait_for_solver, ..self.bot_options },
            );
            let exit = front.play(&session, &viewer);
            let news = session.close().filter(|news| matches!(news, Notice::Rewritten(_)));
            let live = session.lock();
            self.note(&live);
            self.exit_lines = news
                .iter()
                .map(words::notice)
                .chain([exit_lines(&live, &bots)])
                .chain(words::share(live.record()))
                .collect();
            let mut setup = GameSetup::like(&header, &bots);
            series = match exit {
                Exit::Again => viewer.series(&live),
                Exit::Next(kind) => {
                    setup.bots = vec![Bot::BuiltIn(kind)];
                    self.remember_opponent(kind);
                    Series::default()
                }
                Exit::From(steps) => {
                    drop(live);
                    (opened, series) = (
                        self.branch(viewer.analyses.analysis(&session).branch(steps), bots)?,
                        Series::default(),
                    );
                    continue;
                }
                _ => return Ok(exit),
            };
            let forfeited: Vec<String> = live.record().forfeited().map(String::from).collect();
            drop(live);
            if !ask_who_returns(front, &mut setup, &forfeited) {
                return Ok(Exit::Home);
            }
            setup.first = series.first(&First::Usual);
            opened = self.open(&setup, seeded.map(Seed::next), None)?;
        }
    }
}

/// Asks whether each person who forfeited plays the next game, and returns whether there is to be one. A
/// person who plays alone is not asked, since they have just asked for another game.
fn ask_who_returns(
    front: &mut dyn BlockingFrontEnd,
    setup: &mut GameSetup,
    forfeited: &[String],
) -> bool {
    if setup.people.len() < 2 {
        return true;
    }
    for name in forfeited {
        let (title, answers) = words::play_again(name);
        match front.pick(&title, &answers) {
            Some(0) => {}
            Some(_) => setup.people.retain(|person| person != name),
            None => return false,
        }
    }
    !setup.people.is_empty() && setup.seats().len() >= 2
}

fn exit_lines(live: &LiveGame, bots: &[Option<Bot>]) -> String {
    let commands = " --ai exec:COMMAND"
        .repeat(bots.iter().filter(|bot| matches!(bot, Some(Bot::Exec(_)))).count());
    let path = live.path().map(text::shell_word).unwrap_or_default();
    match (live.unsaved(), live.game().winner()) {
        (Some(error), _) => format!("This game could not be saved. {error}"),
        (None, Some(_)) => format!("Saved. To look back on it: farkle review {path}"),
        (None, None) => format!("Saved. To go on: farkle --resume {path}{commands}"),
    }
}

/// The bot in each seat of a saved game, or `None` for a person. A record does not store an `exec:` bot's
/// command, so those come from `commands`.
pub(super) fn seat_bots(record: &Record, commands: &[Bot]) -> Result<Vec<Option<Bot>>> {
    if commands.iter().any(|bot| !matches!(bot, Bot::Exec(_))) {
        bail!("a saved game keeps its AIs; --ai is only for giving an exec: bot's command again");
    }
    Ok(crate::setup::seat_bots(&record.header, commands)?)
}
