//! Everything that can be done at a table, with its key, its words and where it is shown.

use super::{Query, TableAction};
use crate::app::game::PeopleVerb;
use crate::app::{Action, Command, Exit, GameAction, HostAction, Input, Keys, PeopleAction, words};

/// What decides which commands are offered. With the default, the list serves only to read a line.
#[derive(Clone, Copy, Default)]
pub(crate) struct TableFacts {
    pub steal: bool,
    pub piggyback: bool,
    pub gods: bool,
    pub has_real_dice: bool,
    pub has_hints: bool,
    pub is_attended: bool,
    pub is_hosted: bool,
    pub leads: bool,
    pub has_join_request: bool,
    /// Whether the viewer may change who plays.
    pub changes_people: bool,
    /// Whether the game waits for someone to sit in.
    pub is_waiting: bool,
    pub is_exercise: bool,
    pub is_drill: bool,
    pub is_up: bool,
    /// Whether the viewer is up, and throws real dice.
    pub throws_by_hand: bool,
    pub has_throw: bool,
    pub awaits_person: bool,
    pub is_waiting_for_solver: bool,
    pub is_over: bool,
    pub may_end: bool,
    pub has_next_opponent: bool,
}

/// A command that is not offered is still understood, so that its refusal can say why.
pub(crate) struct ListedCommand {
    pub command: Command,
    /// Whether its key does anything just now.
    pub is_enabled: bool,
    pub is_in_help: bool,
    pub is_in_menu: bool,
}

impl ListedCommand {
    fn enabled(self, is_enabled: bool) -> Self {
        Self { is_enabled, ..self }
    }

    fn help(self, is_in_help: bool) -> Self {
        Self { is_in_help, ..self }
    }

    fn menu(self, is_in_menu: bool) -> Self {
        Self { is_in_menu, ..self }
    }

    fn footer(self, is_in_footer: bool) -> Self {
        Self { command: self.command.in_footer(is_in_footer), ..self }
    }
}

/// A command that is shown nowhere yet.
fn listed(command: Command) -> ListedCommand {
    ListedCommand {
        command: command.in_footer(false),
        is_enabled: true,
        is_in_help: false,
        is_in_menu: false,
    }
}

impl TableFacts {
    /// In the footer's order, the most useful first. A key means the first command that has it.
    #[rustfmt::skip]
    pub fn commands(&self, keys: &Keys) -> Vec<ListedCommand> {
        use GameAction::{Again, Roll, Stay, Invoke, Take, Gods, Pass, Review, Chat, Write, Undo, Correct, Hint, Log, Quit, Remove, Forfeit};
        // The config may have given an action's usual letter to another.
        let bound = |action: GameAction, about: &'static str| {
            let letter = keys.letter(action);
let command = Command::new(action, action.word());
            let command = command.words(&[action.word()]).about(about);
            if keys.action(letter) == Some(action) { command.letter(letter) } else { command }
        };
        let word = |action: Action, word, about| Command::new(action, word).words(&[word]).about(about);
        let ask = |query, name, about| word(TableAction::Ask(query).into(), name, about);
        let key_if = |is_keyed, key, command: Command| if is_keyed { command.key(key) } else { command };
        let labelled = |label: &'static str, command| Command { label: label.into(), ..command };

        let Self { is_hosted: hosted, has_real_dice: real_dice, has_join_request: asked, .. } = *self;
        let takes = self.steal || self.piggyback;
let ended = self.is_over && !self.is_exercise;
        let is_free = |letter| keys.action(letter).is_none();
        let quit = if hosted || self.is_over || self.is_exercise { "quit" } else { "save and quit" };
        let leave = if hosted { "leave; the game is kept" } else { "stop for now; the game is saved" };

        let admit = Command::new(HostAction::Admit, "let them in").words(&["admit"]);
        let refuse = Command::new(HostAction::Refuse, "refuse").words(&["refuse"]);
        let skip = Command::new(TableAction::SkipSolver, "skip the wait");
        let keep = word(TableAction::Keep(None).into(), "keep", "choose dice, as in keep 1 5, in place of all that score");
        let next = word(TableAction::NextOpponent.into(), "next", "take on the next AI");
        let go_on = Command::new(Again, "next");
        let go_on = if self.is_over && self.is_exercise { go_on.key(Input::Enter).letter(' ') } else { go_on };
        let nudge = word(HostAction::Nudge.into(), "nudge", "ring whoever the table is waiting for").words(&["!"]);
        let menu = Command::new(TableAction::Menu, "menu").about("the menu").key(Input::Esc);

        let people = Command::new(PeopleAction::Open, "people").about("someone joins, leaves, or has the wrong name");
        let typed = PeopleVerb::ALL.map(|verb| listed(verb.command()).help(self.changes_people));

        let mut commands = vec![
            listed(key_if(self.is_waiting && self.changes_people, Input::Enter, people.clone())).footer(self.is_waiting),
            listed(key_if(asked, Input::Char('y'), admit)).footer(asked),
            listed(key_if(asked, Input::Char('n'), refuse)).footer(asked),
            listed(key_if(self.is_waiting_for_solver, Input::Enter, skip)).footer(true),
            listed(bound(Roll, "keep the chosen dice and throw the rest")).help(true),
            listed(bound(Stay, "keep the chosen dice and bank the pot").words(&["bank"])).help(true),
            listed(keep.words(&["k"])).help(true),
            listed(bound(Invoke, "roll, with a prayer to the Gods").words(&["pray"])).help(self.gods),
            listed(bound(Take, words::take(self.steal, self.piggyback)).words(&["steal", "carry"])).help(takes),
            listed(bound(Gods, "take it, with a prayer")).help(takes && self.gods),
            listed(bound(Pass, "leave the pot on offer")).help(self.steal),
            listed(key_if(self.has_next_opponent && is_free('n'), Input::Char('n'), next)).footer(ended),
            listed(go_on).footer(self.is_drill),
            listed(bound(Again, "a rematch").words(&["rematch"])).enabled(self.is_over).footer(ended),
            listed(bound(Review, "your grade, and mistakes")).enabled(self.is_over).footer(ended),
            listed(bound(Chat, "say something to the table").words(&["say"])).enabled(hosted).help(hosted).footer(hosted),
            listed(key_if(hosted && is_free('!'), Input::Char('!'), nudge.takes_text())).help(hosted).footer(!self.is_up && self.awaits_person),
            listed(bound(Write, "write down a turn's points, or a farkle")).help(real_dice).menu(self.throws_by_hand),
            listed(bound(Undo, "take back the last entry")).help(real_dice).footer(real_dice && self.leads),
            listed(bound(Correct, "put a total right")).help(real_dice).menu(self.throws_by_hand).footer(self.throws_by_hand && !self.has_throw),
            listed(bound(Hint, "rank the moves, and choose the best dice")).help(self.has_hints).footer(self.is_up && self.has_hints),
            listed(bound(Log, "look back over the game").key(Input::PageUp).key(Input::WheelUp)).help(true).menu(true).footer(true),
            listed(word(TableAction::Help.into(), "help", "the keys, and the rules in force").letter('?')).menu(true).footer(true),
            listed(labelled(quit, bound(Quit, leave).words(&["exit", "leave"]))).help(true).menu(true).footer(true),
            listed(ask(Query::Scores, "scores", "every seat's score").words(&["score"]).key(Input::Tab)).help(true).menu(true).footer(true),
            listed(key_if(is_free('j'), Input::Char('j'), people)).enabled(self.changes_people).help(self.changes_people).menu(self.changes_people).footer(self.changes_people && !self.is_waiting),
            listed(menu).help(true).footer(true),
            listed(ask(Query::Pot, "pot", "the pot and the dice").words(&["dice"])).help(true),
            listed(ask(Query::Odds, "odds", "what each throw risks")).help(true),
            listed(word(TableAction::Rules.into(), "rules", "the rules in force")).help(true),
            listed(ask(Query::Detail, "detail", "tell other players' every throw, or stop")).help(true),
            listed(word(Action::OpenChatHistory, "history", "the chat so far")).help(hosted).menu(hosted),
            listed(word(TableAction::Record.into(), "record", "the game as text, to copy")).help(true).menu(hosted),
            listed(ask(Query::Seed, "seed", "what proves the dice")).help(hosted),
            listed(word(Action::OpenOptions, "options", "change the settings")).help(self.is_attended),
            listed(crate::app::options::line_mode()).menu(hosted),
            listed(bound(Remove, "as the host, send a guest away by name")).enabled(hosted).help(hosted).menu(hosted && self.leads),
            listed(bound(Forfeit, "give up and leave the game")).help(true).menu(self.is_up && !self.is_exercise),
            listed(word(TableAction::Leave(Exit::Home).into(), "home", "leave the table").words(&["setup"])).help(self.is_attended && !hosted).menu(!hosted),
        ];
        let change = word(TableAction::Change.into(), "change", words::CHANGE).asks("Whose, which round, and the right points?");
        let end = word(TableAction::End.into(), "end", words::END);
        let can_end = self.may_end && !self.is_over;
        commands.extend([listed(change).help(real_dice).menu(real_dice), listed(end).help(can_end).menu(can_end)]);
        commands.extend(typed);
        commands
    }
}
