//! A game at this keyboard: set up, opened, played, and perhaps played again.

use std::path::Path;

use super::args::{self, Play};
use super::planning::usual_plan;
use super::{Config, Home, output};
use crate::ai::{Bot, Terms};
use crate::record::{Record, Resumed};
use crate::session::{
    Begin, Exit, First, Front, Lesson, Live, Notice, Plan, Session, Speed, Viewer, archive,
};
use crate::solver::Patience;
use crate::table::Seed;
use crate::text::{self, io_reason};
use crate::words;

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
        Some(Some(path)) => Some(local.resume(Resumed::open(path)?, &args.game.ai)?),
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
                (Begin::Resume, Some((_, path))) => self.resume(Resumed::open(&path)?, &[])?,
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
            Some(path) => Ok(archive::create_at(path)?),
            None => self.home.folders().map(|folders| archive::create(&folders.games())),
        };
        let header = record.header.lines();
        let mut live = Live::new(record, self.speed).saved(saver, &header);
        self.note(live.path(), true);
        live.note(Notice::long_game(&plan.rules));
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
        let (mut record, saver, torn) = game.begin()?;
        self.note(Some(saver.path()), !over);
        // A typed record has no dice to come until it is given some.
        let seed = (record.header.seed.is_none() && !over)
            .then(Seed::random)
            .transpose()
            .map_err(|error| io_reason(&error))?;
        record.header.seed = record.header.seed.or(seed);
        let first = seed.map(|seed| format!("seed {seed}\n")).unwrap_or_default();
        let mut live = Live::new(record, self.speed).saved(Ok(saver), &first);
        live.note(torn.then_some(Notice::HalfWritten));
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
            let (header, bots) = (opened.live.header().clone(), opened.bots.clone());
            // With a chosen seed, AIs wait for the solver, so that the game repeats.
            let seeded = header.seed.filter(Seed::is_chosen);
            let patience = if seeded.is_some() { Patience::Wait } else { Patience::Background };
            let session =
                Session::start(opened.live, opened.bots, Terms { patience, ..self.terms });
            let exit = front.play(&session, &Viewer::local(self.tutor));
            let news = session.close().filter(|news| matches!(news, Notice::Rewritten(_)));
            let live = session.lock();
            self.note(live.path(), live.game().winner().is_none());
            self.last_words =
                news.iter().map(words::notice).chain([last_words(&live, &bots)]).collect();
            if exit != Exit::Again {
                return Ok(());
            }
            let series = live.series();
            let plan = Plan { first: series.first(&First::Usual), ..Plan::like(&header, &bots) };
            opened = self.open(&plan, seeded.map(Seed::next), None)?;
            opened.live = opened.live.in_series(series);
        }
    }
}

fn last_words(live: &Live, bots: &[Option<Bot>]) -> String {
    let commands = " --ai exec:COMMAND"
        .repeat(bots.iter().filter(|bot| matches!(bot, Some(Bot::Exec(_)))).count());
    let path = live.path().map(output::shell_word).unwrap_or_default();
    match (live.unsaved(), live.game().winner()) {
        (Some(error), _) => format!("This game could not be saved. {error}"),
        (None, Some(_)) => format!("Saved. To look back on it: farkle review {path}"),
        (None, None) => format!("Saved. To go on: farkle --resume {path}{commands}"),
    }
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
