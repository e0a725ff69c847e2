//! What a visitor sees before a game: the name, the lobby and the waiting room.

use super::commands::{self, command};
use crate::app::cells::fit;
use crate::app::document::{Document, Part};
use crate::app::{Command, HostAction, Page, Right, RoomState, words};
use crate::host::registry::Registry;
use crate::host::room::{Listed, OWN_TABLE, Room};
use crate::host::service::Service;
use crate::record::DiceMode;
use crate::session::setup::GameSetup;
use crate::text::{capital, list};

/// The most cells for a name, and for a table's whole line, in the lobby.
const NAME_CELLS: usize = 16;
const TABLE_CELLS: usize = 74;

fn game_line(setup: &GameSetup) -> String {
    format!("{}.", capital(&words::home::game(setup)))
}

pub(in crate::host) fn welcome(service: &Service) -> Page {
    let coming_back = "Coming back to a seat? Give the same name, and a player lets you in. Or give your personal code.";
    let lines = [game_line(&service.policy.setup), coming_back.into()].map(Part::Paragraph);
    let page =
        Page::document("Welcome to Farkle", Document(lines.into()), vec![commands::options()]);
    Page {
        question: Some(command(HostAction::Introduce)),
        room: Some(RoomState::default()),
        ..page
    }
}

/// The line shown to a visitor with a pending join request. `answerers` are those who can let them in.
fn asking(answerers: &[String]) -> String {
    match answerers {
        [] => {
            "Nobody who can let you in is at your table. Wait, or give your personal code.".into()
        }
        names => format!("Waiting for {} to let you in.", list(names, "or")),
    }
}

/// The page for a visitor who is at no table: the lobby, or only a place to wait if the server has just the
/// host's own table. `answerers` is `Some` while the visitor has a pending join request.
pub(in crate::host) fn outside(
    registry: &Registry,
    name: &str,
    answerers: Option<Vec<String>>,
) -> Page {
    let mut text = Document::default();
    let mut offered = Vec::new();
    if let Some(answerers) = &answerers {
        text.extend([Part::Paragraph(asking(answerers)), Part::Gap]);
        offered.push(Command {
            label: "give a code or another name".into(),
            ..command(HostAction::Back)
        });
    }
    let (title, chat_log) = if registry.service.policy.headless {
        text.extend(lobby(registry, answerers.is_none().then_some(name)));
        let is_only = registry.listings().len() == 1;
        let mut join = command(HostAction::Join);
        if is_only {
            join = join.asks("Which table? Enter takes the only one.");
        }
        offered.extend([
            command(HostAction::Open),
            join,
            command(HostAction::Chat),
            commands::history(),
        ]);
        ("Lobby", registry.lobby_chat())
    } else {
        ("Waiting to be let in", Default::default())
    };
    offered.extend([command(HostAction::Quit), commands::options()]);
    Page {
        on_number: registry.service.policy.headless.then(|| HostAction::Join.into()),
        room: Some(RoomState { chat_log, ..RoomState::default() }),
        ..Page::document(title, text, offered)
    }
}

/// `name` is the visitor's name, or `None` if they have already asked to join a table.
fn lobby(registry: &Registry, name: Option<&str>) -> Vec<Part> {
    let listings = registry.listings();
    let mut lines = vec![Part::Paragraph(game_line(&registry.service.policy.setup)), Part::Gap];
    for table in &listings {
        let names: Vec<String> = table.names.iter().map(|name| fit(name, NAME_CELLS)).collect();
        let state = if table.evictable_at.is_some() {
            "everyone away"
        } else if table.has_game {
            "playing"
        } else {
            "waiting"
        };
        let line = format!("Table {}, {state}: {}", table.number, names.join(", "));
        lines.push(Part::Detail(fit(&line, TABLE_CELLS)));
    }
    if listings.is_empty() {
        lines.push(Part::Paragraph("No table is open yet.".into()));
    }
    if let Some(name) = name {
        let theirs = listings.iter().filter(|table| table.has(name));
        let numbers: Vec<String> = theirs.map(|table| table.number.to_string()).collect();
        if numbers.len() > 1 {
            let numbers = list(&numbers, "and");
            lines.push(Part::Paragraph(format!(
                "Tables {numbers} each have a seat for {name}. Which is yours?"
            )));
        }
    }
    lines
}

/// How to join, and how this member can come back.
pub(in crate::host) fn notices(room: &Room, place: usize) -> Vec<String> {
    let Service { invitation, policy, .. } = &*room.service;
    let [join, key, other_key, reach] = invitation.lines();
    let own = match room.members[place].shown_code() {
        _ if room.is_owner(place) => reach,
        Some(code) => format!("Your personal code, to get your seat back: {code}"),
        None => "The personal code that you came in with still gets your seat back.".into(),
    };
    let timer = policy
        .absence_limits
        .turn
        .map(|turn| format!(" A move may take {} s.", turn.as_secs_f32()));
    let absence_limits = if room.setup.dice == DiceMode::Scorepad {
        "The host can write the turns of anyone who is away.".into()
    } else {
        format!(
            "An AI minds a seat left for {} s.{}",
            policy.absence_limits.away.as_secs_f32(),
            timer.unwrap_or_default()
        )
    };
    vec![
        format!("Friends join with: {join}"),
        invitation.in_parts(),
        key,
        other_key,
        own,
        absence_limits,
    ]
}

pub(in crate::host) fn waiting(room: &Room, place: usize) -> Page {
    use HostAction::{
        Add, Admit, Back, Chat, Gods, Hints, Nudge, Quit, Record, Refuse, Remove, Review, Rules,
        Setup, Start, Target,
    };
    let room_state = room.room_state(place);
    let leads = room_state.may(Right::RunTable);
    // How to join and who is here come first, for a window that shows little else.
    let mut notices = notices(room, place).into_iter().map(Part::Paragraph);
    let mut text: Document =
        notices.next().into_iter().chain([Part::Gap]).chain(seats(room, place)).collect();
    let mut lines = Vec::new();
    lines.push(match room.leader() {
        _ if leads => "Start when everyone is here.".into(),
        Some(leader) => format!("Waiting for {} to start.", room.members[leader].name()),
        None => "The host's first code, or after a wait another guest, runs the table.".into(),
    });
    if let Some(last) = &room.last_game {
        for name in last.analysis.record.forfeited() {
            if room.members.iter().any(|member| member.is_called(name)) {
                lines.push(format!("{name} forfeited the last game. Is {name} playing this one? If not, {name} can leave, or be removed."));
            }
        }
    }
    let hints = if room.hints { "on for all" } else { "off" };
    lines.push(format!("{} Hints are {hints}.", game_line(&room.setup)));
    let list = room.waiting_list();
    for watcher in list.iter().filter(|listed| listed.seat.is_none() && leads) {
        lines.push(format!("To give {0} a seat, add {0}.", watcher.name));
    }
    let names = list.iter().map(|listed| listed.name.as_str());
    let series = words::series_wins(names, &room.setup.series);
    lines.extend(series.map(words::series_sentence));
    text.extend(lines.into_iter().map(Part::Paragraph).chain([Part::Gap]).chain(notices));

    let is_standing = room.service.policy.headless;
    let mut offered = Vec::new();
    if room_state.has_join_request() {
        offered.extend([Admit, Refuse]);
    }
    if leads {
        offered.extend([Start, Add, Remove, Hints]);
    } else {
        offered.push(Nudge);
    }
    if leads && is_standing {
        offered.extend([Setup, Rules, Target, Gods]);
    }
    if room.last_game.is_some() {
        offered.extend([Review, Record]);
    }
    offered.push(Chat);
    if is_standing {
        offered.push(Back);
    }
    offered.push(Quit);
    let offered = offered.into_iter().map(command);
    let title = match room.number {
        OWN_TABLE => format!("{}'s table", room.members[0].name()),
        number => format!("Table {number}"),
    };
    Page {
        room: Some(room_state),
        ..Page::document(
            title,
            text,
            offered.chain([commands::history(), commands::options()]).collect(),
        )
    }
}

fn seats(room: &Room, place: usize) -> impl Iterator<Item = Part> {
    let describe = move |Listed { name, member, seat }| {
        let Some(member) = member else { return format!("{name} (AI)") };
        let marks = [
            (member == place, "you"),
            (Some(member) == room.leader(), "host"),
            (!room.members[member].is_here(), "away"),
            (seat.is_none(), "watching"),
        ];
        let marks: Vec<&str> =
            marks.into_iter().filter_map(|(holds, mark)| holds.then_some(mark)).collect();
        if marks.is_empty() { name } else { format!("{name} ({})", list(&marks, "and")) }
    };
    let seats = room.waiting_list().into_iter().map(describe);
    (1..).zip(seats).map(|(number, seat)| Part::Detail(format!("{number}. {seat}")))
}
