//! Why not.

use crate::rules::MAX_SEATS;
use crate::session::Denial;
use crate::text::{MAX_CHAT, quote};

/// The reason, in lower case and without a full stop.
pub(crate) fn denial(denial: &Denial) -> String {
    use Denial::*;
    match denial {
        TableError(crate::table::TableError::NoPrayers) => "the Gods are not at this table".into(),
        TableError(refused) => refused.to_string(),
        Unreadable(reason) | Failed(reason) => reason.clone(),
        NotYourTurn(name) => format!("it is {name}'s turn"),
        NotOver => "the game is not over yet".into(),
        MovedOn => "the game has moved on since then".into(),
        HintsOff => "hints are off at this table".into(),
        InPractice => "practice takes only a move, or quit".into(),
        NoOfferToPrayFor => "no pot is on offer; invoke prays for a roll".into(),
        NotRemembered(error) => format!("that is changed, but cannot be remembered: {error}"),
        RecordHidden => "the record is shown when the game is over".into(),
        NoSuchDie(place) => format!("there is no die {} to choose", place + 1),
        IdleDie { face, others: true } => {
            format!("a further {face} adds nothing, so it cannot be kept")
        }
        IdleDie { face, .. } => format!("that {face} does not score, so it cannot be kept"),
        PastTarget => "keeping that would pass the target".into(),
        FacesWithoutKeep => "to choose dice, type keep and their faces".into(),
        ProgramThrows => "the program throws the dice in this game".into(),
        TakeOrRoll => "first choose: take, or roll afresh".into(),
        PointsForFaces => "no die shows 0; for points, use write".into(),
        FacesNeeded => "type the faces that fell".into(),
        UndoNeedsRealDice => "only games with real dice can take a move back".into(),
        WhoseScore => {
            "give a player's name and then their score or a change, as in Ann 1500 or Ann +50"
                .into()
        }
        NothingToUndo => "there is nothing to take back".into(),
        NotAttended => "that is for a person at a terminal".into(),
        NoNextOpponent => "the next opponent comes once you have beaten an AI".into(),
        Hosted => "to leave a hosted table, quit".into(),
        NotHosted => "that is for hosted tables".into(),
        HostOnly => "only the table's host can do that".into(),
        JustCalled(name) => format!("{name} has just been rung, so give them a moment"),
        NobodyToNudge => "the table is waiting for nobody else who is here".into(),
        NoSuchTable => "there is no such table".into(),
        WhichTable => "give the number of a table, or open one".into(),
        NoSuchCode => "that code is not right".into(),
        ChatTooLong => {
            format!("that was not sent: a line of chat has at most {MAX_CHAT} characters")
        }
        NoSuchGuest(who) => format!("no guest here is called {}", quote(who)),
        NameTaken(name) => format!("{name} is taken here: choose another name"),
        NameInUse(name) => format!(
            "{name} is taken here, and still connected: choose another name, or give your personal code"
        ),
        NobodyAsks => "nobody is asking you to let them in".into(),
        StillRefused(left) => {
            format!("the table said no, and can be asked again in {} min", left.as_secs() / 60 + 1)
        }
        NotLetIn => "the table did not let you in".into(),
        ServerFull(most) => format!("the server is at its limit of {most} tables: join one"),
        TableFull(most) => format!("this table is full: it holds {most} people, watchers included"),
        NoSeatLeft => format!("a table has at most {MAX_SEATS} seats"),
        TooFewSeats => "a game needs two: wait for a friend, or add an AI".into(),
        Begun => "the game has begun".into(),
        RemovingOneself => "to leave the table yourself, quit".into(),
        OnlyStandingIn => {
            "someone who stands in for the host cannot remove the host, nor anyone during a game"
                .into()
        }
    }
}
