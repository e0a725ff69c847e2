//! What a visitor sees before a game: the name, the lobby and the waiting room.

use super::club::{Club, Floor, OWN_TABLE};
use super::room::{Member, Room};
use crate::session::{Button, Page, Wish};
use crate::text::{fit, list};

const fn button(
    wish: Wish,
    key: char,
    word: &'static str,
    label: &'static str,
    asks: Option<&'static str>,
) -> Button {
    Button { wish, key, word, label, asks }
}

const QUIT: Button = button(Wish::Quit, 'q', "quit", "quit", None);

fn game_line(club: &Club) -> String {
    format!("{}.", crate::text::capital(&crate::words::home::game(&club.house.plan)))
}

pub(super) fn welcome(club: &Club) -> Page {
    let lines = vec![
        String::new(),
        game_line(club),
        "Coming back to a seat? Give your personal code in place of a name.".into(),
    ];
    Page {
        title: "Welcome to Farkle".into(),
        lines,
        question: Some("Your name?"),
        ..Page::default()
    }
}

pub(super) fn lobby(club: &Club, floor: &Floor) -> Page {
    let mut lines = vec![game_line(club), String::new()];
    lines.extend(floor.rooms.values().map(|room| {
        let names: Vec<String> =
            room.members.iter().map(|member| fit(&member.name(), 16)).collect();
        let state = if room.game.is_some() { "playing" } else { "waiting" };
        fit(&format!("  Table {}, {state}: {}", room.number, names.join(", ")), 76)
    }));
    lines.extend(floor.rooms.is_empty().then(|| "No table is open yet.".into()));
    let buttons = vec![
        button(Wish::Open, 'o', "open", "open a table", None),
        button(Wish::Join, 'j', "join", "join or watch one", Some("Which table?")),
        QUIT,
    ];
    Page { title: "Lobby".into(), lines, buttons, ..Page::default() }
}

/// How to join, and how this member can come back.
pub(super) fn notices(club: &Club, room: &Room, place: usize) -> Vec<String> {
    let [join, key, reach] = club.invitation.lines();
    let mut notices = vec![format!("Friends join with: {join}"), key, reach];
    if !is_owner(room, place) {
        notices.pop();
        notices.push(format!(
            "Your personal code, to get your seat back: {}",
            room.members[place].code
        ));
    }
    let timer =
        club.house.waits.turn.map(|turn| format!(" A move may take {} s.", turn.as_secs_f32()));
    notices.push(format!(
        "An AI minds a seat left for {} s.{}",
        club.house.waits.away.as_secs_f32(),
        timer.unwrap_or_default()
    ));
    notices
}

/// Whether a member is the person at the server's own keyboard.
pub(super) fn is_owner(room: &Room, place: usize) -> bool {
    room.number == OWN_TABLE && place == 0
}

pub(super) fn waiting(club: &Club, room: &Room, place: usize) -> Page {
    let leader = room.leader(&club.house);
    // How to join and who is here come first, for a window that shows little else.
    let mut lines = notices(club, room, place);
    let mut rest = lines.split_off(1);
    rest.push(format!(
        "{} Hints are {}.",
        game_line(club),
        if room.hints { "on for all" } else { "off" }
    ));
    lines.push(String::new());
    let person = |(at, member): (usize, &Member)| {
        let marks = [(at == place, "you"), (at == leader, "host"), (member.visit.is_err(), "away")];
        let marks: Vec<&str> = marks.iter().filter(|mark| mark.0).map(|mark| mark.1).collect();
        if marks.is_empty() {
            member.name()
        } else {
            format!("{} ({})", member.name(), list(&marks, "and"))
        }
    };
    let seats = room
        .members
        .iter()
        .enumerate()
        .map(person)
        .chain(room.bot_names().into_iter().map(|name| format!("{name} (AI)")));
    lines.extend((1..).zip(seats).map(|(number, seat)| format!("  {number}. {seat}")));
    let mut buttons = Vec::new();
    if place == leader {
        buttons.extend([
            button(Wish::Start, 's', "start", "start", None),
            button(
                Wish::Add,
                'a',
                "add",
                "add an AI",
                Some("greedy, timid, steady, sharp, skeptic or todd? [todd]"),
            ),
            button(Wish::Remove, 'x', "remove", "remove", Some("Remove which name or number?")),
            button(Wish::Hints, 'h', "hints", "hints", None),
        ]);
    } else {
        lines.push(format!("Waiting for {} to start.", room.members[leader].name()));
    }
    lines.extend([String::new()].into_iter().chain(rest));
    buttons.push(button(Wish::Chat, 'c', "chat", "chat", Some("Say:")));
    buttons.extend(
        club.house
            .headless
            .then_some(button(Wish::Back, 'b', "back", "lobby", None))
            .into_iter()
            .chain([QUIT]),
    );
    let title = if room.number == OWN_TABLE {
        format!("{}'s table", room.members[0].name())
    } else {
        format!("Table {}", room.number)
    };
    Page { title, lines, talk: room.talk.iter().cloned().collect(), buttons, ..Page::default() }
}
