//! Everything that can be done at a scorepad, with its words, its keys and where it is shown.

use crate::app::game::Sight;
use crate::app::scorepad_letters::{FARKLE, OUT, PEOPLE, RESET, STEAL};
use crate::app::{
    Action, Awaited, ChangeWord, Command, HostAction, Input, PeopleAction, Right, options, words,
};
use crate::app::{PadCommand, ScorepadAction, Writing};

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

fn worded(action: impl Into<Action>, word: &'static str, about: &'static str) -> Command {
    Command::new(action, word).words(&[word]).about(about)
}

/// In the footer's order, the most useful first. A letter means the first command that has it.
pub(super) fn listed(sight: Sight) -> Vec<PadCommand> {
    let groups =
        [pressing(sight), entries(sight), corrections(sight), hosting(sight), others(sight)];
    groups.into_iter().flatten().collect()
}

/// A command with the word and the letter that it has at every table.
fn bound(
    sight: Sight,
    action: impl Into<Action>,
    word: &'static str,
    about: &'static str,
) -> Command {
    let command = worded(action, word, about);
    Command {
        keys: sight.context.keys.letter(word).map(Input::Char).into_iter().collect(),
        ..command
    }
}

fn pressing(sight: Sight) -> Vec<PadCommand> {
    let mut admit = Command::new(HostAction::Admit, "let them in").words(&["admit"]);
    let mut refuse = worded(HostAction::Refuse, "refuse", "");
    let is_asked = sight.room.has_join_request();
    if is_asked {
        admit = admit.letter('y');
        refuse = refuse.letter('n');
    }
    let skip = Command::new(ScorepadAction::SkipSolver, "skip the wait").key(Input::Enter);
    let again = bound(sight, ScorepadAction::Again, "again", "a rematch").words(&["rematch"]);
    [
        (admit, is_asked),
        (refuse, is_asked),
        (skip, sight.live.pace().is_waiting_for_solver),
        (again, sight.live.is_over()),
    ]
    .map(|(command, is_offered)| {
        PadCommand::new(command).offered(is_offered).at_once().in_footer(true)
    })
    .into()
}

fn entries(sight: Sight) -> Vec<PadCommand> {
    let game = sight.live.game();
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
    if sight.context.is_full_screen() {
        reset = reset.letter(RESET);
    }
    let may_steal = sight.is_up() && game.scorepad().leader().is_none();
    vec![
        PadCommand::new(farkle.letter(FARKLE).takes_text()),
        PadCommand::new(steal.letter(STEAL).takes_text()).offered(rules.steal).in_footer(may_steal),
        PadCommand::new(out.letter(OUT)).offered(rules.penalty > 0).in_footer(sight.is_up()),
        PadCommand::new(reset.takes_text())
            .offered(rules.has_resets() && sight.room.may(Right::KeepScore))
            .in_footer(may_steal),
        PadCommand::new(bound(sight, Writing::Turn, "write", "").takes_text()).offered(false),
    ]
}

fn corrections(sight: Sight) -> Vec<PadCommand> {
    let keeps_score = sight.room.may(Right::KeepScore);
    let changes_people = sight.room.may(Right::ChangePeople);
    let is_in_play = !sight.live.is_over();
    let undo = bound(sight, ScorepadAction::Undo, "undo", "take back the last entry");
    let correct = bound(
        sight,
        Writing::Correct,
        "correct",
        "put a total right, as in correct Ann 1500 or correct Ann +50",
    );
    let people = Command::new(PeopleAction::Open, "people")
        .letter(PEOPLE)
        .about("someone joins, leaves, or has the wrong name");
    let may_end =
        sight.room.may(Right::EndGame) && is_in_play && sight.live.record().may_end_early();
    let mut commands = vec![
        PadCommand::new(undo).offered(keeps_score).at_once().in_footer(true),
        PadCommand::new(people).offered(changes_people).at_once().in_menu().in_footer(is_in_play),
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

fn hosting(sight: Sight) -> Vec<PadCommand> {
    let is_hosted = sight.is_hosted();
    let chat = bound(sight, HostAction::Chat, "chat", "say something to the table").words(&["say"]);
    let nudge =
        worded(HostAction::Nudge, "nudge", "ring whoever the table is waiting for").letter('!');
    let remove =
        bound(sight, HostAction::Remove, "remove", "as the host, send a guest away by name");
    let awaits_another = sight.awaited() == Awaited::AnotherPerson;
    vec![
        PadCommand::new(chat.takes_text()).offered(is_hosted).in_footer(true),
        PadCommand::new(nudge.takes_text()).offered(is_hosted).at_once().in_footer(awaits_another),
        PadCommand::new(remove.asks(words::REMOVE_WHOM))
            .offered(is_hosted && sight.room.may(HostAction::Remove.right()))
            .in_menu(),
        PadCommand::new(worded(Action::OpenChatHistory, "history", "the chat so far"))
            .offered(is_hosted)
            .in_menu(),
        PadCommand::new(options::line_mode()).offered(is_hosted).in_menu(),
    ]
}

fn others(sight: Sight) -> Vec<PadCommand> {
    let is_hosted = sight.is_hosted();
    let may_forfeit = sight.room.own_seats.has(sight.live.game().seat())
        || sight.room.may(Right::ForfeitForAnother);
    let scores = worded(ScorepadAction::Scores, "scores", "every seat's score, and the race")
        .words(&["score"]);
    let menu = Command::new(ScorepadAction::Menu, "menu").about("the menu").key(Input::Esc);
    let record = worded(ScorepadAction::Record, "record", "the game as text, to copy");
    let detail = worded(ScorepadAction::Detail, "detail", "tell the AIs' every throw, or stop");
    let home = worded(ScorepadAction::Home, "home", "leave the scorepad").words(&["setup"]);
    let quit = bound(sight, ScorepadAction::Quit, "quit", "stop for now; the game is saved")
        .words(&["exit", "leave"]);
    let help = Command::new(ScorepadAction::Help, "scoring")
        .words(&["help"])
        .about("what the dice score, the keys and the rules");
    vec![
        PadCommand::new(quit).at_once().in_menu().in_footer(true),
        PadCommand::new(scores.key(Input::Tab)).at_once().in_menu().in_footer(true),
        PadCommand::new(menu).at_once().in_footer(true),
        PadCommand::new(bound(sight, ScorepadAction::Log, "log", "look back over the game"))
            .in_menu(),
        PadCommand::new(worded(ScorepadAction::Rules, "rules", "the rules in force")),
        PadCommand::new(detail).offered(!sight.context.is_full_screen()),
        PadCommand::new(record).offered(is_hosted || sight.live.is_over()).in_menu(),
        PadCommand::new(worded(Action::OpenOptions, "options", "change the settings"))
            .offered(sight.context.is_attended()),
        PadCommand::new(worded(Writing::Forfeit, "forfeit", "give up and leave the game"))
            .offered(sight.is_up() && may_forfeit)
            .in_menu(),
        PadCommand::new(home).offered(sight.context.is_attended() && !is_hosted).in_menu(),
        // The last of a footer's keys is kept, however narrow the window.
        PadCommand::new(help.letter('?')).at_once().in_menu().in_footer(true),
    ]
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
