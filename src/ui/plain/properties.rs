//! What holds under any rules, whatever lines are typed.

use std::cell::Cell;
use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

use crate::ai::{Bot, BotOptions, Kind};
use crate::app::{Context, Exit, GameOwner, Next, Viewer, game_screen};
use crate::record::DiceMode;
use crate::rules::Move;
use crate::rules::arbitrary::{runner, wild_rules};
use crate::session::setup::{GameSetup, seated};
use crate::session::{LiveGame, Session};
use crate::solver::WaitForSolver;
use crate::store::Prefs;
use crate::ui::console::{Console, Message, Reading};
use crate::ui::visit::{Display, Visit};

/// A forfeit among these is always thought better of.
const LINES: &str = "r,r,r,roll,s,s,stay,t,p,i,g,carry,k1,k 5,keep all,h,u,l,y,yes,n,,.,scores,pot,odds,\
    rules,help,record,detail,v,m,x,say hi,152346,155,2346,35,1,r 11,t 5,w 350,w,farkle,e 1 -50,e P 500,\
    join Dee,join steady 500 after P,sit out P,sit in P,replace 2 with Eve,rename 2 to Q,change P 1 50,steal 50,\
    500,out,reset,options,2,f\nno,forfeit\nverify\nsure\nn,\x1b[200~yes\nr\x1b[201~,\x1b[A,к,桃\u{301}";

struct NotesExit(Rc<Cell<Option<Exit>>>);

impl GameOwner for NotesExit {
    fn after(
        self: Box<Self>,
        exit: Exit,
        _: &Arc<Session>,
        _: &Viewer,
        _: &mut Context,
    ) -> anyhow::Result<Next> {
        self.0.set(Some(exit));
        Ok(Next::Quit)
    }
}

#[test]
fn nothing_panics_and_nobody_forfeits_who_has_not_said_so() {
    let moves = Cell::new(0);
    let play = |(rules, kinds, seed, lines): (_, Vec<Kind>, u64, Vec<&str>)| {
        let gods = seed % 3 == 1;
        let attended = seed % 2 == 1;
        let dice = DiceMode::by_seed(seed);
        let people = vec!["P".into(); 1 + usize::from(kinds.is_empty())];
        let bots = kinds.into_iter().map(Bot::BuiltIn).collect();
        let setup = GameSetup {
            seats: seated(people, bots, &[]),
            rules,
            gods,
            dice,
            ..GameSetup::default()
        };
        let bot_options =
            BotOptions { wait_for_solver: WaitForSolver::No, timeout: Duration::ZERO };
        let live = LiveGame::new(setup.record(Some(seed.into())).unwrap());
        let session = Session::start(live, setup.programs(), bot_options);

        let reading = if attended { Reading::edited() } else { Reading::piped() };
        let (console, inbox) = Console::new(Box::new(std::io::sink()), reading);
        inbox.send(Message::Bytes(lines.join("\n").into())).unwrap();
        inbox.send(Message::End).unwrap();
        let prefs = Prefs { tutor: seed % 5 == 0, ..Prefs::default() };
        let visit = Visit {
            console,
            display: Display::Lines { is_attended: attended },
            prefs,
            keys: Default::default(),
        };
        let exit = Rc::new(Cell::new(None));
        let owner = NotesExit(exit.clone());
        visit
            .run(|context| Ok(Next::Open(game_screen(&session, &Viewer::local(), owner, context))))
            .1
            .unwrap();
        let exit = exit.get().unwrap();

        prop_assert_eq!(session.lock().halted().cloned(), None);
        session.close();
        let steps = session.lock().record().steps().to_vec();
        prop_assert!(matches!(exit, Exit::Gone | Exit::Quit | Exit::Into(_)), "{exit:?}");
        prop_assert!(steps.iter().all(|step| step.mv != Move::Forfeit));
        moves.update(|count| count + steps.len());
        Ok(())
    };
    let kinds = vec(select(&[Kind::Steady, Kind::Greedy, Kind::Sharp]), 0..3);
    let lines = vec(select(LINES.split(',').collect::<Vec<_>>()), 200);
    runner(40).run(&(wild_rules(), kinds, any::<u64>(), lines), play).unwrap();
    assert!(moves.get() > 500, "{moves:?}");
}
