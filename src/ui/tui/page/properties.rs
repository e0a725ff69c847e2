//! What holds on home and every page behind it, whatever is done at the keyboard.

use std::rc::Rc;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

use crate::app::{
    Action, Config, Content, Context, Edit, FrontEnd, HomeAction, Input, LocalPlay, Mode,
    RulesAction, Stack,
};
use crate::rules::arbitrary::runner;
use crate::solver::WaitForSolver;
use crate::store::Prefs;
use crate::ui::console::{Console, Message, Reading};
use crate::ui::tui::Tui;

/// Keys, and perhaps a new size of window before them.
fn resize_and_inputs() -> impl Strategy<Value = (Option<(u16, u16)>, Vec<Input>)> {
    use Input::*;
    let keys = [
        Enter,
        Esc,
        Tab,
        Backspace,
        Up,
        Down,
        Down,
        Left,
        Right,
        Home,
        End,
        PageDown,
        Edit(self::Edit::DeleteNextChar),
    ];
    let letters = || select("cco?<> 150,-Aé桃\u{301}".chars().collect::<Vec<_>>());
    let inputs = prop_oneof![
        10 => select(keys.to_vec()).prop_map(|key| vec![key]),
        5 => vec(letters().prop_map(Char), 1..4),
        1 => vec(letters().prop_map(Pasted), 1..120),
        3 => (0..80u16, 0..24u16).prop_map(|(x, y)| vec![Click(x, y)]),
    ];
    (
        proptest::option::weighted(
            0.05,
            prop_oneof![4 => (40..100u16, 16..30u16), 1 => (1..260u16, 1..90u16)],
        ),
        inputs,
    )
}

/// Those that leave, are slow, or would write among the user's own rules.
fn is_left_out(action: &Action) -> bool {
    use HomeAction::{Card, Daily, Lesson, Practice};
    matches!(
        action,
        Action::Quit | Action::UseLineMode | Action::Home(Card | Daily | Lesson | Practice)
    ) || matches!(action, Action::Rules(RulesAction::Save | RulesAction::Replace))
}

#[test]
fn nothing_panics_and_a_game_seats_only_those_whom_the_setup_showed() {
    let titles = std::cell::RefCell::new(std::collections::BTreeSet::new());
    let games = std::cell::Cell::new(0);
    let play = |(ascii, events): (bool, Vec<_>)| {
        let (console, inbox) = Console::new(Box::new(std::io::sink()), Reading::keys());
        let prefs = Prefs { ascii, ..Prefs::default() };
        let waker = console.waker();
        let mut stack =
            Stack::new(Context::new(prefs, Default::default(), Mode::FullScreen, false, waker));
        let local = Rc::new(LocalPlay::new(None, Config::default(), WaitForSolver::No));
        stack.apply(local.go_home(&stack.context));
        let mut tui = Tui::new(console, (80, 24));
        for (size, inputs) in events {
            let resize = Option::map(size, |(columns, rows)| Message::Resize(columns, rows));
            for message in resize.into_iter().chain([Message::Inputs(inputs)]) {
                inbox.send(message).unwrap();
            }
            tui.window.collect();
            while let Some(view) = stack.view() {
                tui.update(&view);
                tui.draw(&view);
                if let Content::Table(table) = &view.content {
                    prop_assert_eq!(table.header.seats.clone(), local.setup.borrow().occupants());
                    games.update(|count| count + 1);
                    stack.apply(local.go_home(&stack.context));
                } else if tui.window.ahead().next().is_none() {
                    if let Content::Page(page) = &view.content {
                        titles.borrow_mut().insert(page.title.clone());
                    }
                    break;
                } else if let Some(request) =
                    tui.next_request(&view).filter(|request| !is_left_out(&request.action))
                {
                    stack.update(request);
                }
            }
        }
        Ok(())
    };
    runner(40).run(&(any::<bool>(), vec(resize_and_inputs(), 300)), play).unwrap();
    let titles = titles.into_inner();
    assert!(
        games.get() > 0
            && ["New game", "House rules", "Options", "Learn"]
                .iter()
                .all(|title| titles.contains(*title)),
        "{titles:?}"
    );
}
