//! The command line. The help, the completions and the man page are all made from this file.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result};
use clap::{Parser, Subcommand};

use crate::ai::{Bot, Kind};
use crate::app::parse_target;
use crate::house::PRESETS;
use crate::record::DiceMode;
use crate::rules::Points;
use crate::session::setup::First;
use crate::store::{Speed, Theme};
use crate::table::{PRAYERS_EACH, Spell};
use crate::text::{self, parse_number, parse_switch};

/// Todd's Farkle: a dice game of steals, resets and hot dice
///
/// With no game flags, or --gods alone, farkle opens at home, one Enter from a game. Every move is saved as it is made.
#[derive(Parser)]
#[command(override_usage = "farkle [OPTIONS]\n       farkle <COMMAND> [OPTIONS]")]
#[command(name = "farkle", version, max_term_width = 100)]
#[command(after_help = "Examples:
  farkle                                play, or find everything else
  farkle learn                          learn the rules in five minutes
  farkle --player Ann --ai todd         Ann against the strongest AI
  farkle --player Ann --player Bo --gods
  farkle --scorepad                     keep the score for real dice
  farkle --resume                       go on with the last unfinished game")]
pub(super) struct Args {
    #[command(subcommand)]
    pub command: Option<CliCommand>,
    #[command(flatten)]
    pub play: PlayArgs,
    #[command(flatten)]
    pub display: DisplayArgs,
    /// Read this config in place of the usual one
    #[arg(
        long,
        global = true,
        overrides_with = "config",
        value_name = "FILE",
        display_order = 104
    )]
    pub config: Option<PathBuf>,
    /// Never wait for the solver: where rules are not solved yet, go by an estimate
    #[arg(long, global = true, overrides_with = "estimate", display_order = 105)]
    pub estimate: bool,
}

#[derive(Subcommand)]
pub(super) enum CliCommand {
    /// Learn the game in five minutes
    #[command(after_help = "Examples:\n  farkle learn\n  farkle learn --plain")]
    Learn,
    /// Play the day's short game against todd, on the same dice as everyone else
    #[command(after_help = "Examples:\n  farkle daily\n  farkle daily --date 2026-12-25")]
    Daily(DailyArgs),
    /// Work on one habit at a time, beginning with your costliest
    #[command(
        after_help = "Examples:\n  farkle practice\n  farkle practice --player Ann --rules classic"
    )]
    Practice(PracticeArgs),
    /// Open a table that friends join with ssh
    #[cfg(feature = "net")]
    #[command(after_help = "Examples:
  farkle host --player Ann --lan        a table for friends on this network
  farkle host --headless --lan          a standing server with many tables")]
    Host(Box<HostArgs>),
    /// Explain a rule set, or print it as a file to edit
    #[command(after_help = "Examples:\n  farkle rules classic\n  farkle rules --toml > ours.toml")]
    Rules(RulesArgs),
    /// Say what a throw scores, and why
    #[command(after_help = "Examples:\n  farkle score 1 1 1 5 2 3\n  farkle score 2346 --held 15")]
    Score(ScoreArgs),
    /// List the saved games, delete one, or add one from paper
    #[command(
        after_help = "Examples:\n  farkle games | head\n  farkle games --delete 2026-12-31-180500Z.farkle\n  farkle games --csv > games.csv\n  farkle games --add --date 2026-12-24 --player Gran --player Ann --scores 10250 8400"
    )]
    Games(GamesArgs),
    /// Write the games, people, saved rules, config and settings to one zip file
    #[command(after_help = "Examples:\n  farkle backup farkle.zip")]
    Backup {
        /// The file to write; an earlier backup there is replaced
        file: PathBuf,
    },
    /// Merge backups or single records with what is here, overwriting nothing
    #[command(after_help = "Examples:\n  farkle import farkle.zip\n  farkle import xmas.farkle")]
    Import {
        /// A backup, or a record
        #[arg(required = true, value_name = "FILE")]
        files: Vec<PathBuf>,
    },
    /// Show the league and its records, and then grades, habits and dice
    #[command(after_help = "Examples:\n  farkle stats\n  farkle stats --month --json")]
    Stats(StatsArgs),
    /// List who has played here, rename or merge them, or leave one out
    #[command(after_help = "Examples:\n  farkle people\n  farkle people rename Bo Bob")]
    People {
        #[command(subcommand)]
        change: Option<PeopleCommand>,
    },
    /// Step through a saved game
    #[command(
        after_help = "Examples:\n  farkle replay game.farkle\n  farkle replay game.farkle --json\n  farkle replay game.farkle --verify"
    )]
    Replay(ReplayArgs),
    /// Grade a game's players, and find their habits and mistakes
    #[command(after_help = "Examples:\n  farkle review\n  farkle review game.farkle --json")]
    Review(ReviewArgs),
    /// Rank the moves in any position, or at the end of a record
    #[command(after_help = "Examples:
  farkle hint 122236
  farkle hint --scores 6350 8100 --held 15 --throw 2226
  farkle hint --scores 6350 8100 --held 222 --pot 200 --offer
  farkle hint game.farkle --json")]
    Hint(HintArgs),
    /// Print rules of thumb to learn, fitted to the rules in force
    #[command(after_help = "Examples:\n  farkle card\n  farkle card --rules classic")]
    Card(CardArgs),
    /// Solve the two-player game from nothing
    #[command(
        after_help = "Examples:\n  farkle solve\n  farkle solve --rules classic --target 5000 --json"
    )]
    Solve(SolveArgs),
    /// Play many games between AIs, and compare them
    #[command(after_help = "Examples:
  farkle arena todd steady --games 10000
  farkle arena 'exec:python3 bot.py' sharp --games 1000 --seed 1 --json")]
    Arena(ArenaArgs),
    /// Print completions for a shell
    #[command(
        after_help = "Examples:\n  farkle completions bash > ~/.local/share/bash-completion/completions/farkle"
    )]
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
    /// Print the farkle(6) man page
    #[command(after_help = "Examples:\n  farkle man | man -l -")]
    Man,
}

#[derive(clap::Args)]
pub(super) struct PlayArgs {
    #[command(flatten)]
    pub game: GameArgs,
    /// Fix the dice, so that the same moves make the same game
    #[arg(long, value_name = "N", value_parser = parse_number, allow_negative_numbers = true)]
    pub seed: Option<u64>,
    /// Who throws the dice
    #[arg(long, value_enum, ignore_case = true, value_name = "WHO", conflicts_with = "scorepad")]
    pub dice: Option<DiceMode>,
    /// Go on from scores kept on paper, one for each seat: --scores 1500 0
    #[arg(long, num_args = 1.., value_name = "N", allow_negative_numbers = true)]
    pub scores: Option<Vec<String>>,
    /// Who is in, for each seat: --in yes no [default: whoever has a score]
    #[arg(long = "in", num_args = 1.., value_delimiter = ',', value_name = "YES|NO", value_parser = parse_switch)]
    pub marked_in: Option<Vec<bool>>,
    /// Go on with a saved game [default: the last unfinished one]
    #[arg(long, value_name = "FILE", conflicts_with_all = ["player", "first", "target", "rules", "gods", "scorepad", "seed", "dice", "scores", "marked_in", "record"])]
    #[expect(
        clippy::option_option,
        reason = "this is how clap takes a flag whose value may be left out"
    )]
    pub resume: Option<Option<PathBuf>>,
}

/// The flags of any game that people play.
#[derive(clap::Args)]
pub(super) struct GameArgs {
    /// Seat a person; repeat for more
    #[arg(long, value_name = "NAME", value_parser = text::name)]
    pub player: Vec<String>,
    #[arg(long, value_name = "KIND", help = kinds("Seat an AI, or several"))]
    pub ai: Vec<Bot>,
    /// Who throws first: a player or an AI by name, or random [default: the first seat]
    #[arg(long, value_name = "NAME|random", value_parser = First::parse)]
    pub first: Option<First>,
    #[command(flatten)]
    pub rules: RuleSetArgs,
    /// Bring in the Farkle Gods
    #[arg(long)]
    pub gods: bool,
    /// Only keep the score, for people who throw real dice
    #[arg(long, conflicts_with_all = ["gods", "tutor"])]
    pub scorepad: bool,
    /// Speak up before a costly move
    #[arg(long)]
    pub tutor: bool,
    /// Save this game here, in a file that does not exist yet
    #[arg(long, value_name = "FILE")]
    pub record: Option<PathBuf>,
    #[command(flatten)]
    pub bots: BotArgs,
}

#[derive(clap::Args)]
pub(super) struct RuleSetArgs {
    /// The points to play to, up to 1,000,000 [default: 10,000]
    #[arg(long, value_name = "N", value_parser = parse_target, allow_negative_numbers = true)]
    pub target: Option<Points>,
    #[arg(long, value_name = "NAME|FILE", help = rules())]
    pub rules: Option<String>,
}

#[derive(clap::Args)]
pub(super) struct BotArgs {
    /// How long an exec: bot may take over an answer
    #[arg(long, value_name = "SECONDS", default_value = "5", value_parser = seconds)]
    pub bot_timeout: Duration,
}

/// How the game is shown. Each flag may be given twice, so that an alias can have it too.
#[derive(Clone, clap::Args)]
pub(super) struct DisplayArgs {
    /// How fast AIs play, and how long each moment lasts [default: normal, or instant in the line mode]
    #[arg(long, global = true, overrides_with = "speed", display_order = 100)]
    #[arg(value_enum, ignore_case = true)]
    pub speed: Option<Speed>,
    /// Use the line mode: short sentences, with no tables and no cursor movement
    #[arg(long, global = true, overrides_with = "plain", display_order = 101)]
    pub plain: bool,
    /// Draw with ASCII alone
    #[arg(long, global = true, overrides_with = "ascii", display_order = 102)]
    pub ascii: bool,
    /// The colours
    #[arg(long, global = true, overrides_with = "theme", display_order = 103)]
    #[arg(value_enum, ignore_case = true)]
    pub theme: Option<Theme>,
}

#[cfg(feature = "net")]
#[derive(clap::Args)]
#[command(next_help_heading = "Hosting")]
pub(super) struct HostArgs {
    /// Where to listen; port 0 picks one [default: 127.0.0.1:2222]
    #[arg(long, value_name = "ADDRESS:PORT")]
    pub listen: Option<std::net::SocketAddr>,
    /// Open the table to the network, and not only to this machine
    #[arg(long)]
    pub lan: bool,
    /// Be a standing server, whose guests open and join tables in a lobby
    #[arg(long, conflicts_with_all = ["player", "record", "tutor"])]
    pub headless: bool,
    /// The code that lets guests in, for this run [default: made once, and kept]
    #[arg(long, value_parser = crate::host::parse_code)]
    pub code: Option<String>,
    /// Start tables with hints on for all
    #[arg(long)]
    pub hints: bool,
    /// How long a table waits for a player who has dropped, before an AI minds the seat
    #[arg(long, value_name = "SECONDS", default_value = "60", value_parser = seconds)]
    pub away_wait: Duration,
    /// How long a player may take over a move, before an AI finishes the turn
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    pub turn_timer: Option<Duration>,
    /// Keep the host key, the code and the tables here
    #[arg(long, value_name = "FOLDER")]
    pub state: Option<PathBuf>,
    /// Give up the saved tables, and start anew; their records stay
    #[arg(long)]
    pub fresh: bool,
    /// The most connections at once
    #[arg(long, value_name = "N", default_value = "512", value_parser = limit)]
    pub max_connections: usize,
    /// The most connections from one address
    #[arg(long, value_name = "N", default_value = "32", value_parser = limit)]
    pub max_per_address: usize,
    /// The most tables
    #[arg(long, value_name = "N", default_value = "128", value_parser = limit)]
    pub max_tables: usize,
    /// The most records of its games that a standing server keeps
    #[arg(long, value_name = "N", default_value = "1000", value_parser = limit)]
    pub max_records: usize,
    /// How long a connection may take to log in
    #[arg(long, value_name = "SECONDS", default_value = "600", value_parser = seconds)]
    pub login_time: Duration,
    /// How long a guest may go without reading what is sent
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = seconds)]
    pub stall_time: Duration,
    /// Accepted only so that the error can say why a hosted table has no seed
    #[arg(long, hide = true)]
    pub seed: Option<String>,
    #[command(flatten, next_help_heading = "The game")]
    pub game: GameArgs,
}

#[derive(clap::Args)]
pub(super) struct RulesArgs {
    /// A preset, a name that you saved, or a file
    #[arg(value_name = "NAME|FILE", conflicts_with = "rules")]
    pub name: Option<String>,
    #[command(flatten)]
    pub set: RuleSetArgs,
    /// Explain the Farkle Gods too
    #[arg(long, conflicts_with = "toml")]
    pub gods: bool,
    /// Print a commented file to edit
    #[arg(long)]
    pub toml: bool,
}

#[derive(clap::Args)]
pub(super) struct ScoreArgs {
    /// The faces of one throw
    #[arg(required = true)]
    pub faces: Vec<String>,
    /// Dice kept from an earlier throw of the set; repeat for each throw
    #[arg(long, value_name = "FACES")]
    pub held: Vec<crate::rules::Dice>,
    #[arg(long, value_name = "NAME|FILE", help = rules())]
    pub rules: Option<String>,
}

#[derive(clap::Args)]
pub(super) struct DailyArgs {
    /// The day whose game to play [default: today]
    #[arg(long, value_name = "YYYY-MM-DD", value_parser = text::parse_date)]
    pub date: Option<text::Date>,
    /// Your name [default: the one at home]
    #[arg(long, value_name = "NAME", value_parser = text::name)]
    pub player: Option<String>,
}

#[derive(clap::Args)]
pub(super) struct PracticeArgs {
    /// Whose mistakes to go over [default: the name at home]
    #[arg(long, value_name = "NAME", value_parser = text::name)]
    pub player: Option<String>,
    #[command(flatten)]
    pub rules: RuleSetArgs,
    /// Fix the fresh positions
    #[arg(long, value_name = "N", value_parser = parse_number, allow_negative_numbers = true)]
    pub seed: Option<u64>,
}

#[derive(Subcommand)]
pub(super) enum PeopleCommand {
    /// Rename a person in all their saved games. If the new name has played too, the two become one
    Rename {
        /// The name that they have now, as in Bo or "Dee (guest)"
        old: String,
        /// The name to give them
        new: String,
    },
    /// Take back the last rename
    Undo,
    /// Leave someone who has stopped coming out of the league
    LeaveOut {
        /// Their name
        name: String,
    },
    /// Put someone who was left out back in the league
    BringBack {
        /// Their name
        name: String,
    },
}

#[derive(clap::Args)]
#[command(group(clap::ArgGroup::new("use").args(["delete", "restore", "csv", "add"])))]
pub(super) struct GamesArgs {
    /// Move a saved game aside, and so out of the statistics
    #[arg(long, value_name = "FILE")]
    pub delete: Option<PathBuf>,
    /// Put a deleted game back
    #[arg(long, value_name = "FILE")]
    pub restore: Option<PathBuf>,
    /// Print a row for each player of each finished game
    #[arg(long)]
    pub csv: bool,
    /// Add a game that was kept on paper; the highest score wins
    #[arg(long, requires_all = ["player", "scores"])]
    pub add: bool,
    /// The day on which it was played [default: today]
    #[arg(long, requires = "add", value_parser = crate::text::parse_date)]
    pub date: Option<crate::text::Date>,
    /// One of its players; give this once for each
    #[arg(long, requires = "add", value_name = "NAME", value_parser = crate::text::name)]
    pub player: Vec<String>,
    /// Their final scores, in the same order
    #[arg(long, requires = "add", num_args = 1.., value_name = "N", allow_negative_numbers = true)]
    pub scores: Vec<String>,
}

#[derive(clap::Args)]
pub(super) struct StatsArgs {
    /// Count only the games of this month
    #[arg(long)]
    pub month: bool,
    /// Count only the games of this year
    #[arg(long, conflicts_with = "month")]
    pub year: bool,
    /// Print the league as JSON
    #[arg(long)]
    pub json: bool,
}

#[derive(clap::Args)]
pub(super) struct ReplayArgs {
    /// The record, or - for standard input [default: the newest saved game]
    pub file: Option<PathBuf>,
    /// Print the position after the last line
    #[arg(long)]
    pub json: bool,
    /// Check every throw against the seed, and the seed against its hash
    #[arg(long)]
    pub verify: bool,
}

#[derive(clap::Args)]
pub(super) struct ReviewArgs {
    /// The record, or - for standard input [default: the newest saved game]
    pub file: Option<PathBuf>,
    /// Print the whole review as JSON
    #[arg(long)]
    pub json: bool,
}

#[derive(clap::Args)]
pub(super) struct HintArgs {
    /// A record, - for standard input, or the faces of a throw [default: the newest saved game]
    #[arg(value_name = "FILE|FACES")]
    pub file: Vec<PathBuf>,
    #[command(flatten)]
    pub position: PositionArgs,
    /// Print the position, the ranked moves and the reason as JSON
    #[arg(long)]
    pub json: bool,
}

/// The first seat is to act.
#[derive(clap::Args)]
pub(super) struct PositionArgs {
    /// Each seat's score, beginning with the one to act [default: 0 0]
    #[arg(long, num_args = 1.., value_name = "N", allow_negative_numbers = true)]
    pub scores: Option<Vec<String>>,
    /// Who is in, for each seat: --in yes no [default: whoever has a score]
    #[arg(long = "in", num_args = 1.., value_delimiter = ',', value_name = "YES|NO", value_parser = parse_switch)]
    pub marked_in: Option<Vec<bool>>,
    /// The points kept so far in this turn, with the held dice [default: the most that those score]
    #[arg(long, value_name = "N", value_parser = parse_number, allow_negative_numbers = true)]
    pub pot: Option<Points>,
    /// The dice of this set that are put aside
    #[arg(long, num_args = 1.., value_name = "FACES")]
    pub held: Vec<String>,
    /// The throw to keep from; without one, the question is whether to stay
    #[arg(long, num_args = 1.., value_name = "FACES")]
    pub throw: Option<Vec<String>>,
    /// The last seat has farkled with this pot and these held dice, and they are on offer
    #[arg(long, conflicts_with = "throw")]
    pub offer: bool,
    /// The Farkle Gods are at the table
    #[arg(long)]
    pub gods: bool,
    /// The spell on the seat to act, which brings in the Gods
    #[arg(long, conflicts_with = "offer", ignore_case = true)]
    pub spell: Option<Spell>,
    /// Each seat's prayers left, beginning with the one to act, which brings in the Gods [default: 3 each]
    #[arg(long, num_args = 1.., value_delimiter = ',', value_name = "N", value_parser = clap::value_parser!(u8).range(0..=PRAYERS_EACH as i64))]
    pub prayers: Vec<u8>,
    #[command(flatten)]
    pub rules: RuleSetArgs,
}

impl PositionArgs {
    pub fn is_given(&self) -> bool {
        let turn =
            self.pot.is_some() || !self.held.is_empty() || self.throw.is_some() || self.offer;
        turn || self.has_gods()
            || self.rules.is_given()
            || self.scores.is_some()
            || self.marked_in.is_some()
    }

    pub fn has_gods(&self) -> bool {
        self.gods || self.spell.is_some() || !self.prayers.is_empty()
    }
}

#[derive(clap::Args)]
pub(super) struct CardArgs {
    #[command(flatten)]
    pub rules: RuleSetArgs,
}

#[derive(clap::Args)]
pub(super) struct SolveArgs {
    #[command(flatten)]
    pub rules: RuleSetArgs,
    /// Print the result as JSON
    #[arg(long)]
    pub json: bool,
    /// Also write the solution to this file
    #[arg(long, value_name = "FILE")]
    pub output: Option<PathBuf>,
}

#[derive(clap::Args)]
pub(super) struct ArenaArgs {
    #[arg(required = true, value_name = "KIND", help = kinds("2 to 32 AIs"))]
    pub kinds: Vec<Bot>,
    /// How many games; one that passes 100,000 turns is reported as unfinished
    #[arg(long, value_name = "N", default_value = "1000", value_parser = limit, allow_negative_numbers = true)]
    pub games: usize,
    /// Fix the dice of every game
    #[arg(long, value_name = "N", value_parser = parse_number, allow_negative_numbers = true)]
    pub seed: Option<u64>,
    #[command(flatten)]
    pub rules: RuleSetArgs,
    /// Bring in the Farkle Gods
    #[arg(long)]
    pub gods: bool,
    /// Save every game in this folder
    #[arg(long, value_name = "DIR")]
    pub records: Option<PathBuf>,
    /// Print the result as JSON
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub bots: BotArgs,
}

fn kinds(what: &str) -> String {
    format!("{what}: {} (weakest first), or exec:COMMAND", Kind::choices())
}

fn rules() -> String {
    let presets: Vec<&str> = PRESETS.iter().map(|preset| preset.0).collect();
    format!("House rules: {}, a name that you saved, or a file", presets.join(", "))
}

fn limit(text: &str) -> Result<usize> {
    usize::try_from(parse_number(text)?)
        .ok()
        .filter(|limit| *limit > 0)
        .context("it must be at least 1")
}

fn seconds(text: &str) -> Result<Duration> {
    const DAY: f64 = 86_400.0;
    let seconds = text.parse::<f64>().ok().filter(|seconds| (0.001..=DAY).contains(seconds));
    seconds
        .map(Duration::from_secs_f64)
        .with_context(|| format!("give a number of seconds, above 0 and at most {DAY}"))
}

#[cfg(test)]
mod tests {
    #[test]
    fn every_command_is_sound_and_has_examples() {
        let command = crate::cli::parsing::command();
        for command in command.get_subcommands().chain([&command]) {
            assert!(
                command.get_after_help().unwrap().to_string().starts_with("Examples:\n  farkle")
            );
        }
        command.debug_assert();
    }
}
