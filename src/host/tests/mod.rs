//! Visits in the line mode, with no network, on a clock that the tests move.

mod seats;

use std::io::Write;
use std::path::Path;
use std::pin::pin;
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Barrier};
use std::task::{Context, Waker};
use std::time::Duration;

use super::offline::{self, AWAY};
use super::registry::Registry;
use super::service::Service;
use super::ssh::admission::{Admission, Limits};
use crate::record::Record;
use crate::session::{Halt, LiveGame, Session};
use crate::solver::WaitForSolver;
use crate::ui::console::{Console, Message, Reading};

/// It only ends a test that would hang.
const TIMEOUT: Duration = Duration::from_secs(60);

/// A standing server.
struct Evening {
    registry: Arc<Registry>,
    folder: tempfile::TempDir,
}

impl Evening {
    fn new() -> Self {
        Self::with(|_| ())
    }

    fn with(change: impl FnOnce(&mut Service)) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let mut service = offline::service(folder.path());
        change(&mut service);
        Self { registry: Registry::open(service, false).unwrap(), folder }
    }

    fn guest(&self, lines: &str) -> Guest {
        let (said, heard) = mpsc::channel();
        let registry = self.registry.clone();
        let (console, inbox) = Console::new(Box::new(Ear(said.clone())), Reading::piped());
        std::thread::spawn(move || {
            let goodbye = offline::visit(&registry, console, None).concat() + "\n";
            _ = std::io::Write::write_all(&mut Ear(said), goodbye.as_bytes());
        });
        let guest = Guest { inbox, heard };
        guest.says(lines);
        guest
    }

    /// Ann and Bo, waiting at table 1.
    fn pair(&self) -> (Guest, Guest) {
        let ann = self.guest("Ann\nopen\n");
        ann.hears("Table 1");
        let bo = self.guest("Bo\njoin 1\n");
        ann.hears("Bo sits down");
        (ann, bo)
    }

    /// The same with their game begun, and Ann to roll.
    fn game(&self) -> (Guest, Guest) {
        let (ann, bo) = self.pair();
        ann.says("start\n").hears("Ann: roll");
        bo.hears("Ann and Bo play");
        (ann, bo)
    }

    /// The game at the first table.
    fn session(&self) -> Arc<Session> {
        self.registry.table(1).unwrap().lock().game.clone().unwrap()
    }

    fn pass(&self, seconds: u64) {
        self.registry.service.clock.advance(Duration::from_secs(seconds));
        for listing in self.registry.listings() {
            let table = self.registry.table(listing.number).unwrap();
            let room = table.lock();
            if let Some(game) = &room.game {
                game.update(|_| ());
            }
            room.wake();
        }
    }
}

/// A terminal that hands on each line, and fails as a fault in a front end would at the word "boom".
struct Ear(Sender<String>);

impl Write for Ear {
    fn write(&mut self, bytes: &[u8]) -> std::io::Result<usize> {
        assert!(!String::from_utf8_lossy(bytes).contains("`boom`"));
        for line in String::from_utf8_lossy(bytes).lines() {
            _ = self.0.send(line.into());
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> std::io::Result<()> {
        Ok(())
    }
}

struct Guest {
    inbox: Sender<Message>,
    heard: Receiver<String>,
}

impl Guest {
    fn says(&self, lines: &str) -> &Self {
        self.inbox.send(Message::Bytes(lines.into())).unwrap();
        self
    }

    /// Waits for some words, and gives all that has been said since the last wait.
    #[track_caller]
    fn hears(&self, words: &str) -> String {
        let mut text = String::new();
        while !text.contains(words) {
            let Ok(line) = self.heard.recv_timeout(TIMEOUT) else {
                panic!("never heard {words:?} in:\n{text}")
            };
            text += &(line + "\n");
        }
        text
    }

    /// Returns their personal code, once the server has seen them go.
    #[track_caller]
    fn drops(self) -> String {
        self.inbox.send(Message::Gone).unwrap();
        self.hears("To come back:");
        self.hears("@")["ssh -p 2222 ".len()..][..19].to_owned()
    }
}

#[test]
fn a_table_that_is_stuck_on_its_disk_holds_up_no_other() {
    static DISK: Barrier = Barrier::new(2);
    let evening = Evening::with(|service| {
        service.state.replace = |path: &Path, bytes| {
            if String::from_utf8_lossy(bytes).contains("Slow") {
                DISK.wait();
                DISK.wait();
            }
            crate::files::replace(path, bytes)
        }
    });
    let (ann, _bo) = evening.game();
    let game = evening.session();
    let slow = evening.guest("Slow\njoin 1\n");
    // Table 1 is now in the middle of writing its file, and as if of writing its record too.
    DISK.wait();
    let writing = game.lock();

    let cy = evening.guest("Cy\nopen\nadd steady\nstart\nroll\n");
    cy.hears("Cy rolls");
    let code = cy.drops();
    evening.guest(&format!("{code}\n")).hears("Cy and Steady play");

    drop(writing);
    DISK.wait();
    slow.hears("Ann and Bo play");
    ann.says("roll\n").hears("Ann rolls");
    assert!(evening.folder.path().join("tables/2.json").exists());
}

#[test]
fn a_dropped_players_seat_waits_and_then_is_minded() {
    let evening = Evening::new();
    let (ann, bo) = evening.game();
    ann.drops();
    bo.hears("Ann is away. An AI minds the seat after 600 s.");
    evening.pass(AWAY - 100);
    assert!(!bo.says("scores\n").hears("Ann has 0").contains("minds"));
    evening.pass(100);
    bo.hears("An AI minds Ann's seat");
    bo.hears("Bo: ");
}

#[test]
fn an_answer_that_the_turn_timer_has_overtaken_is_not_played() {
    let evening = Evening::with(|service| {
        service.policy.absence_limits.turn = Some(Duration::from_secs(AWAY));
    });
    let ann = evening.guest("Ann\nopen\nadd steady\nstart\nforfeit\n");
    ann.hears("Forfeit, and leave");
    evening.pass(AWAY);
    let game = evening.session();
    let is_back = |live: &LiveGame| live.steps() > 0 && live.awaits_person();
    while !is_back(&game.lock()) {
        std::thread::yield_now();
    }
    ann.says("yes\n").hears("the game has moved on");
    assert!(!game.lock().is_over());
}

#[test]
fn the_next_guest_is_told_when_a_waiting_room_passes_to_them() {
    let evening = Evening::new();
    let (ann, bo) = evening.pair();
    let code = ann.drops();
    bo.hears("Ann is away");
    evening.pass(AWAY);
    bo.hears("Bo is the host now");
    bo.says("add timid\n").hears("3. Timid (AI)");
    let _ann = evening.guest(&format!("{code}\n"));
    bo.hears("Ann is the host now");
}

#[test]
fn abandoned_tables_give_way_and_a_game_that_was_dropped_from_goes_last() {
    let evening = Evening::new();
    let play = |name: &str| {
        let guest = evening.guest(&format!("{name}\nopen\nadd timid\nstart\n"));
        guest.hears(&format!("{name}: roll"));
        guest
    };
    let numbers =
        || evening.registry.listings().iter().map(|table| table.number).collect::<Vec<_>>();
    play("Ann").drops();
    play("Bo").says("quit\n").hears("Your seat is kept");
    let _cy = play("Cy");
    let di = play("Di");
    assert_eq!(numbers(), [1, 3, 4]);

    let ed = evening.guest("Ed\nopen\n");
    assert!(ed.hears("limit of 3 tables").contains("Table 1, everyone away: Ann"));
    evening.pass(AWAY + 1);
    di.says("quit\n").hears("Your seat is kept");
    ed.says("open\n").hears("Table 5");
    assert_eq!(numbers(), [1, 3, 5]);
    evening.guest("Flo\nopen\n").hears("Table 6");
    assert_eq!(numbers(), [3, 5, 6]);
}

#[test]
fn a_guest_whose_thread_panics_has_dropped() {
    let evening = Evening::new();
    let (ann, bo) = evening.game();
    ann.says("boom\n");
    bo.hears("Ann is away");
    bo.drops();
    assert!(evening.registry.listings()[0].evictable_at.is_some());
}

#[test]
fn chat_outlasts_turns_and_games_and_the_lobby_has_its_own() {
    let evening = Evening::new();
    let cy = evening.guest("Cy\n");
    let di = evening.guest("Di\n");
    cy.says("say anyone?\n");
    di.hears("<Cy> anyone?");

    let (ann, bo) = evening.game();
    ann.says("say good luck\nroll\n");
    bo.hears("<Ann> good luck");
    let told = di.says("join 1\n").hears("<Ann> good luck");
    assert!(!told.contains("Seed") && !told.contains("anyone?"), "{told}");
    assert!(!di.says("seed\nhistory\n").hears("<Ann> good luck").contains("Seed:"));
    assert!(!cy.says("history\n").hears("<Cy> anyone?").contains("good luck"));

    bo.drops();
    ann.hears("Bo comes back with: ssh -p 2222 code@127.0.0.1");
}

#[test]
fn a_name_gets_its_seat_back_on_a_yes_from_the_host_or_else_from_another_player() {
    let evening = Evening::new();
    let (ann, bo) = evening.pair();
    let cy = evening.guest("Cy\njoin 1\n");
    ann.hears("Cy sits down");
    ann.says("start\n").hears("Ann: roll");
    let watcher = evening.guest("Di\njoin 1\n");
    watcher.hears("Ann, Bo and Cy play");

    let code = bo.drops();
    let bo = evening.guest("BO\n");
    assert!(!bo.hears("Waiting for Ann to let you in").contains(&code));
    cy.says("admit\n").hears("nobody is asking you");
    ann.hears("BO asks for their seat back. Type admit or refuse.");
    ann.says("no\n");
    bo.hears("the table did not let you in");
    bo.says("join 1\n").hears("can be asked again in 5 min");
    evening.registry.service.clock.advance(Duration::from_secs(300));
    bo.says("join 1\n").hears("Waiting for Ann");
    ann.says("admit\n").hears("Bo is back");
    assert!(!bo.hears("to get your seat back").contains(&code));

    ann.drops();
    let ann = evening.guest("Ann\n");
    ann.hears("Waiting for Bo or Cy to let you in");
    watcher.says("admit\n").hears("nobody is asking you");
    cy.hears("Ann asks");
    cy.says("yes\n");
    ann.hears("Ann: roll");
}

#[test]
fn with_nobody_to_ask_only_the_personal_code_gets_a_seat_back() {
    let evening = Evening::new();
    let (ann, bo) = evening.game();
    ann.drops();
    let code = bo.drops();
    let bo = evening.guest("Bo\n");
    bo.hears("Nobody who can let you in");
    bo.says(&format!("back\n{code}\n")).hears("Ann and Bo play");
    let ann = evening.guest("Ann\n");
    bo.hears("Ann asks for their seat back");
    // The lobby's commands still work, and withdraw the join request.
    ann.says("open\n").hears("Table 2");
    bo.says("admit\n").hears("nobody is asking you");
}

#[test]
fn after_a_removal_the_host_is_asked_before_anyone_sits_or_watches() {
    let evening = Evening::new();
    let (ann, bo) = evening.pair();
    let cy = evening.guest("Cy\njoin 1\n");
    ann.hears("Cy sits down");
    ann.says("remove Cy\n");
    cy.hears("the host removed you");
    let cy = evening.guest("Cyd\njoin 1\n");
    cy.hears("Waiting for Ann");
    ann.hears("Cyd asks to come in");
    ann.says("refuse\nstart\nremove Bo\n");
    assert!(!cy.hears("did not let you in").contains("personal code,"));
    bo.hears("the host removed you");

    let bo = evening.guest("Bo\njoin 1\n");
    ann.hears("Bo asks to come in");
    ann.says("admit\n").hears("Bo is watching");
    bo.hears("Ann and Bo play");
}

#[test]
fn join_needs_no_number_where_there_is_one_table() {
    let evening = Evening::new();
    let cy = evening.guest("Cy\njoin\n\n");
    cy.hears("give the number of a table, or open one");
    let _pair = evening.pair();
    cy.says("join\n\n").hears("3. Cy (you)");
}

#[test]
fn a_tables_host_picks_its_game_within_bounds_and_that_starts_no_solve() {
    let evening = Evening::with(|service| {
        service.policy.bot_options.wait_for_solver = WaitForSolver::InBackground;
    });
    let (ann, bo) = evening.pair();
    bo.says("rules bare\n").hears("is no command here");
    ann.says("rules assets/rules/bare.toml\n").hears("the rules are original, classic");
    ann.says("target +500\n").hears("`+500` looks like a change");
    for target in ["20500", "1250", "0"] {
        ann.says(&format!("target {target}\n")).hears("from 500 to 20,000, in steps of 500");
    }
    ann.says("target 19,500\nrules Zilch\ngods on\nhints on\n");
    bo.hears("Zilch rules: first to 19,500, then a last round, with the Gods");
    ann.says("start\nhint\n").hears("an estimate");
    let game = evening.session();
    assert!(game.engine.solving().is_none() && game.lock().header().gods);
}

#[test]
fn the_last_game_can_be_reviewed_and_copied_while_waiting_for_the_next() {
    let evening = Evening::new();
    let (ann, bo) = evening.game();
    ann.says("forfeit\nyes\n");
    bo.hears("Type again");
    bo.says("again\n");
    ann.hears("Bo asks the host for a rematch");
    ann.says("again\n");
    bo.hears("Ann forfeited the last game. Is Ann playing this one?");
    bo.hears("The series: Ann 0, Bo 1.");
    assert!(bo.says("record\n").hears("\nseed ").contains("\nforfeit\n"));
    bo.says("review\n").hears("forfeit");
}

#[tokio::test]
async fn a_right_code_waits_only_once_its_address_is_out_of_guesses() {
    let evening = Evening::new();
    let limits = Limits { connections: 99, per_address: 99, login: TIMEOUT, stall: TIMEOUT };
    let admission = Arc::new(Admission::new(limits, evening.registry.clone()));
    // Each guess is on a connection of its own, which hangs up unless it is answered at once.
    let guess = |address: [u8; 4], code| {
        let ticket = admission.enter(address.into()).unwrap();
        pin!(ticket.check(code)).poll(&mut Context::from_waker(Waker::noop())).is_ready()
    };
    assert!((0..8).all(|_| !guess([127, 0, 0, 1], "stale")));
    assert!(guess([127, 0, 0, 1], "code"));
    for _ in 0..100 {
        _ = guess([127, 0, 0, 1], "wrong");
    }
    assert!(!guess([127, 0, 0, 1], "code") && guess([127, 0, 0, 2], "code"));
}

#[test]
fn guests_records_are_bounded_and_only_theirs_are_deleted() {
    let evening = Evening::new();
    let games = evening.folder.path().join("games");
    let old = ["2020-01-01-000000Z-guests.farkle", "2020-01-01-000000Z.farkle"];
    // Stubs are the first to go, so the user's own file is one.
    for (name, size) in old.into_iter().zip([999, 1]) {
        crate::files::replace(&games.join(name), &vec![b'#'; size]).unwrap();
    }
    let (ann, _bo) = evening.game();
    let cy = evening.guest("Cy\nopen\nadd timid\n");
    for _ in 0..12 {
        cy.says("start\nforfeit\nyes\n").hears("Type again");
        cy.says("again\n").hears("Cy calls a rematch");
    }
    assert_eq!(games.read_dir().unwrap().count(), 5 + 1);
    assert!(old.iter().all(|name| games.join(name).exists()));
    assert!(!ann.says("roll\n").hears("Ann rolls").contains("written again"));
}

#[test]
fn a_hosted_game_has_a_last_move() {
    let text =
        format!("farkle 1\nseed 1\nplayer Ann\nplayer Bo\n{}", "roll 223346\n".repeat(99_999));
    let evening = Evening::new();
    let policy = &evening.registry.service.policy;
    let live = LiveGame::new(Record::parse(text.as_bytes()).unwrap());
    let session = Session::start(
        live.hosted(policy.absence_limits, Default::default(), |_| ()),
        Default::default(),
        policy.bot_options,
    );
    let roll = crate::rules::Move::Roll(crate::rules::Dice::NONE);
    session.update(|live| live.play(roll.into(), None)).unwrap();
    assert_eq!(session.lock().halted(), Some(&Halt::TooLong(100_000)));
}

#[test]
fn a_new_table_that_refuses_its_first_visitor_is_cleared_away() {
    let evening =
        Evening::with(|service| service.policy.setup = crate::session::setup::GameSetup::default());
    evening.guest("Todd\nopen\n").hears("Todd is taken here");
    assert!(evening.registry.listings().is_empty());
}
