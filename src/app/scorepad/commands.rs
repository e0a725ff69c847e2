//! Everything that can be done at a scorepad, with its words, its keys and where it is shown.

use crate::app::{
    Action, ChangeWord, Command, HostAction, Input, Keys, PeopleAction, Right, RoomState, options,
    words,
};
use crate::app::{PadCommand, ScorepadAction, Writing};
use crate::session::LiveGame;

impl PadCommand {
    fn new(command: Command) -> Self {
        Self {
            command: command.in_footer(false),
            is_offered: true,
            acts_at_once: false,
            is_in_menu: false,
        }
    }

    fn offered(self, is_offered: bool) -> Self {
        Self { is_offered, ..self }
    }

    fn at_once(self) -> Self {
        Self { acts_at_once: true, ..self }
    }

    fn in_menu(self) -> Self {
        Self { is_in_menu: true, ..self }
    }

    fn in_footer(self, is_in_footer: bool) -> Self {
        Self { command: self.command.in_footer(is_in_footer), ..self }
    }
}

/// What decides which commands are offered.
pub(super) struct Offers<'a> {
    pub live: &'a LiveGame,
    pub room: &'a RoomState,
    pub keys: &'a Keys,
    pub is_up: bool,
    pub is_full_screen: bool,
    pub is_attended: bool,
}

fn worded(action: impl Into<Action>, word: &'static str, about: &'static str) -> Command {
    Command::new(action, word).words(&[word]).about(about)
}

impl Offers<'_> {
    /// In the footer's order, the most useful first. A letter means the first command that has it.
    pub fn commands(&self) -> Vec<PadCommand> {
        let groups =
            [self.pressing(), self.entries(), self.corrections(), self.hosting(), self.others()];
        groups.into_iter().flatten().collect()
    }

    /// A command with the word and the letter that it has at every table.
    fn bound(&self, action: impl Into<Action>, word: &'static str, about: &'static str) -> Command {
        let command = worded(action, word, about);
        Command { keys: self.keys.letter(word).map(Input::Char).into_iter().collect(), ..command }
    }

    fn pressing(&self) -> Vec<PadCommand> {
        let mut admit = Command::new(HostAction::Admit, "let them in").words(&["admit"]);
        let mut refuse = worded(HostAction::Refuse, "refuse", "");
        let is_asked = self.room.has_join_request();
        if is_asked {
            admit = admit.letter('y');
            refuse = refuse.letter('n');
        }
        let skip = Command::new(ScorepadAction::SkipSolver, "skip the wait").key(Input::Enter);
        let again = self.bound(ScorepadAction::Again, "again", "a rematch").words(&["rematch"]);
        [
            (admit, is_asked),
            (refuse, is_asked),
            (skip, self.live.pace().is_waiting_for_solver),
            (again, self.live.is_over()),
        ]
        .map(|(command, is_offered)| {
            PadCommand::new(command).offered(is_offered).at_once().in_footer(true)
        })
        .into()
    }

    fn entries(&self) -> Vec<PadCommand> {
        let game = self.live.game();
        let rules = game.rules().settings();
        let farkle = worded(Writing::Farkle, "farkle", "a turn that scored nothing, as 0 is")
            .words(&["farkled"]);
        let steal = worded(
            Writing::Steal,
            "steal",
            "a pot was stolen, as in steal 450. The thief's own turn follows",
        );
        let out = Command::new(Writing::Out, "farkle out")
            .words(&["out"])
            .about("a farkle with all the dice, which costs the penalty");
        let mut reset = worded(
            Writing::Reset,
            "reset",
            "nobody could steal, so all scores become 0. The pot's owner plays next, as in reset Ann",
        );
        // In the line mode `r` is roll at every other table, so a reset takes its whole word.
        if self.is_full_screen {
            reset = reset.letter('r');
        }
        let may_steal = self.is_up && game.scorepad().leader().is_none();
        vec![
            PadCommand::new(farkle.letter('f').takes_text()),
            PadCommand::new(steal.letter('s').takes_text())
                .offered(rules.steal)
                .in_footer(may_steal),
            PadCommand::new(out.letter('o')).offered(rules.penalty > 0).in_footer(self.is_up),
            PadCommand::new(reset.takes_text())
                .offered(rules.has_resets() && self.room.may(Right::KeepScore))
                .in_footer(may_steal),
            PadCommand::new(self.bound(Writing::Turn, "write", "").takes_text()).offered(false),
        ]
    }

    fn corrections(&self) -> Vec<PadCommand> {
        let keeps_score = self.room.may(Right::KeepScore);
        let changes_people = self.room.may(Right::ChangePeople);
        let is_in_play = !self.live.is_over();
        let undo = self.bound(ScorepadAction::Undo, "undo", "take back the last entry");
        let correct = self.bound(
            Writing::Correct,
            "correct",
            "put a total right, as in correct Ann 1500 or correct Ann +50",
        );
        let people = Command::new(PeopleAction::Open, "people")
            .letter('p')
            .about("someone joins, leaves, or has the wrong name");
        let may_end =
            self.room.may(Right::EndGame) && is_in_play && self.live.record().may_end_early();
        let mut commands = vec![
            PadCommand::new(undo).offered(keeps_score).at_once().in_footer(true),
            PadCommand::new(people)
                .offered(changes_people)
                .at_once()
                .in_menu()
                .in_footer(is_in_play),
            PadCommand::new(worded(Writing::Change, "change", words::CHANGE).takes_text())
                .offered(keeps_score),
            PadCommand::new(correct.takes_text()).offered(keeps_score && is_in_play),
            PadCommand::new(worded(Writing::End, "end", words::END)).offered(may_end).in_menu(),
        ];
        commands.extend(
            ChangeWord::ALL.map(|verb| PadCommand::new(verb.command()).offered(changes_people)),
        );
        commands
    }

    fn hosting(&self) -> Vec<PadCommand> {
        let is_hosted = self.live.is_hosted();
        let chat =
            self.bound(HostAction::Chat, "chat", "say something to the table").words(&["say"]);
        let nudge =
            worded(HostAction::Nudge, "nudge", "ring whoever the table is waiting for").letter('!');
        let remove =
            self.bound(HostAction::Remove, "remove", "as the host, send a guest away by name");
        let awaits_another = !self.is_up && self.live.awaits_person();
        vec![
            PadCommand::new(chat.takes_text()).offered(is_hosted).in_footer(true),
            PadCommand::new(nudge.takes_text())
                .offered(is_hosted)
                .at_once()
                .in_footer(awaits_another),
            PadCommand::new(remove.asks(words::REMOVE_WHOM))
                .offered(is_hosted && self.room.may(HostAction::Remove.right()))
                .in_menu(),
            PadCommand::new(worded(Action::OpenChatHistory, "history", "the chat so far"))
                .offered(is_hosted)
                .in_menu(),
            PadCommand::new(options::line_mode()).offered(is_hosted).in_menu(),
        ]
    }

    fn others(&self) -> Vec<PadCommand> {
        let is_hosted = self.live.is_hosted();
        let may_forfeit = self.room.own_seats.has(self.live.game().seat())
            || self.room.may(Right::ForfeitForAnother);
        let scores = worded(ScorepadAction::Scores, "scores", "every seat's score, and the race")
            .words(&["score"]);
        let menu = Command::new(ScorepadAction::Menu, "menu").about("the menu").key(Input::Esc);
        let record = worded(ScorepadAction::Record, "record", "the game as text, to copy");
        let detail = worded(ScorepadAction::Detail, "detail", "tell the AIs' every throw, or stop");
        let home = worded(ScorepadAction::Home, "home", "leave the scorepad").words(&["setup"]);
        let quit = self
            .bound(ScorepadAction::Quit, "quit", "stop for now; the game is saved")
            .words(&["exit", "leave"]);
        let help = Command::new(ScorepadAction::Help, "scoring")
            .words(&["help"])
            .about("what the dice score, the keys and the rules");
        vec![
            PadCommand::new(quit).at_once().in_menu().in_footer(true),
            PadCommand::new(scores.key(Input::Tab)).at_once().in_menu().in_footer(true),
            PadCommand::new(menu).at_once().in_footer(true),
            PadCommand::new(self.bound(ScorepadAction::Log, "log", "look back over the game"))
                .in_menu(),
            PadCommand::new(worded(ScorepadAction::Rules, "rules", "the rules in force")),
            PadCommand::new(detail).offered(!self.is_full_screen),
            PadCommand::new(record).offered(is_hosted || self.live.is_over()).in_menu(),
            PadCommand::new(worded(Action::OpenOptions, "options", "change the settings"))
                .offered(self.is_attended),
            PadCommand::new(worded(Writing::Forfeit, "forfeit", "give up and leave the game"))
                .offered(self.is_up && may_forfeit)
                .in_menu(),
            PadCommand::new(home).offered(self.is_attended && !is_hosted).in_menu(),
            // The last of a footer's keys is kept, however narrow the window.
            PadCommand::new(help.letter('?')).at_once().in_menu().in_footer(true),
        ]
    }
}

/// The answers to a question, which are the only commands while it stands.
pub(super) fn answers(is_about_reset: bool) -> Vec<PadCommand> {
    let mut answers = vec![
        Command::new(ScorepadAction::Yes, "yes").letter('y').words(&["yes"]),
        Command::new(ScorepadAction::No, "no").letter('n').key(Input::Esc).words(&["no"]),
    ];
    if is_about_reset {
        answers.extend([
            Command::new(ScorepadAction::OtherOwner(true), "someone else's pot")
                .key(Input::Right)
                .key(Input::Down)
                .key(Input::Tab),
            Command::new(ScorepadAction::OtherOwner(false), "")
                .key(Input::Left)
                .key(Input::Up)
                .key(Input::BackTab)
                .in_footer(false),
        ]);
    }
    let answer =
        |command| PadCommand { command, is_offered: true, acts_at_once: true, is_in_menu: false };
    answers.into_iter().map(answer).collect()
}
