//! What a visitor sees before a game: the name, the lobby and the waiting room.

use super::buttons::*;
use super::registry::Registry;
use super::room::{Member, OWN_TABLE, Room};
use super::service::Service;
use crate::app::{Button, HostPage, RoomState};
use crate::setup::GameSetup;
use crate::text::{capital, fit, list};
use crate::words;

fn game_line(setup: &GameSetup) -> String {
    format!("{}.", capital(&words::home::game(setup)))
}

pub(super) fn welcome(service: &Service) -> HostPage {
    let lines = vec![
        String::new(),
        game_line(&service.policy.setup),
        "Coming back to a seat? Give the same name, and a player lets you in. Or give your personal code.".into(),
    ];
    HostPage {
        title: "Welcome to Farkle".into(),
        lines,
        question: Some("Your name?"),
        ..HostPage::default()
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
pub(super) fn outside(registry: &Registry, name: &str, answerers: Option<Vec<String>>) -> HostPage {
    let mut page = match registry.service.policy.headless {
        true => lobby(registry, answerers.is_none().then_some(name)),
        false => {
            HostPage { title: "At the door".into(), buttons: vec![QUIT], ..HostPage::default() }
        }
    };
    if let Some(answerers) = answerers {
        page.lines.splice(..0, [asking(&answerers), String::new()]);
        page.buttons.insert(0, Button { label: "give a code or another name", ..BACK });
    }
    page
}

/// `name` is the visitor's name, or `None` if they have already asked to join a table.
fn lobby(registry: &Registry, name: Option<&str>) -> HostPage {
    let listings = registry.listings();
    let mut lines = vec![game_line(&registry.service.policy.setup), String::new()];
    lines.extend(listings.iter().map(|table| {
        let names: Vec<String> = table.names.iter().map(|name| fit(name, 16)).collect();
        let state = match table.has_game {
            _ if table.evictable_at.is_some() => "everyone away",
            true => "playing",
            false => "waiting",
        };
        fit(&format!("  Table {}, {state}: {}", table.number, names.join(", ")), 76)
    }));
    lines.extend(listings.is_empty().then(|| "No table is open yet.".into()));
    if let Some(name) = name {
        let theirs = listings.iter().filter(|table| table.has(name));
        let numbers: Vec<String> = theirs.map(|table| table.number.to_string()).collect();
        lines.extend((numbers.len() > 1).then(|| {
            format!("Tables {} each have a seat for {name}. Which is yours?", list(&numbers, "and"))
        }));
    }
    let only = Button { asks: Some("Which table? Enter takes the only one."), ..JOIN };
    let buttons = vec![OPEN, if listings.len() == 1 { only } else { JOIN }, CHAT, QUIT];
    let room_state = RoomState { chat_log: registry.lobby_chat(), ..RoomState::default() };
    HostPage { title: "Lobby".into(), lines, room_state, buttons, ..HostPage::default() }
}

/// How to join, and how this member can come back.
pub(super) fn notices(room: &Room, place: usize) -> Vec<String> {
    let Service { invitation, policy, .. } = &*room.service;
    let [join, key, reach] = invitation.lines();
    let own = match room.members[place].shown_code() {
        _ if room.is_owner(place) => reach,
        Some(code) => format!("Your personal code, to get your seat back: {code}"),
        None => "The personal code that you came in with still gets your seat back.".into(),
    };
    let timer = policy
        .absence_limits
        .turn
        .map(|turn| format!(" A move may take {} s.", turn.as_secs_f32()));
    let absence_limits = format!(
        "An AI minds a seat left for {} s.{}",
        policy.absence_limits.away.as_secs_f32(),
        timer.unwrap_or_default()
    );
    vec![format!("Friends join with: {join}"), invitation.in_parts(), key, own, absence_limits]
}

pub(super) fn waiting(room: &Room, place: usize) -> HostPage {
    let room_state = room.room_state(place);
    // How to join and who is here come first, for a window that shows little else.
    let mut lines = notices(room, place);
    let rest = lines.split_off(1);
    lines.extend([String::new()].into_iter().chain(seats(room, place)));
    lines.push(match room.leader() {
        _ if room_state.leads => "Start when everyone is here.".into(),
        Some(leader) => format!("Waiting for {} to start.", room.members[leader].name()),
        None => "The host's first code, or after a wait another guest, runs the table.".into(),
    });
    let forfeited = room.last_game.iter().flat_map(|last| last.analysis.record.forfeited());
    let returning =
        forfeited.filter(|name| room.members.iter().any(|member| member.is_called(name)));
    lines.extend(returning.map(|name| {
    format!("{name} forfeited the last game. Is {name} playing this one? If not, {name} can leave, or be removed.")
}));
    let hints = if room.hints { "on for all" } else { "off" };
    lines.push(format!("{} Hints are {hints}.", game_line(&room.setup)));
    let players = [room.people(), room.bot_names()].concat();
    let series = words::series(players.iter().map(String::as_str), &room.series);
    lines.extend(series.map(|series| format!("The series: {series}.")));
    lines.extend([String::new()].into_iter().chain(rest));

    let is_standing = room.service.policy.headless;
    let offers: [(bool, &[Button]); 8] = [
        (room_state.has_join_request(), &[ADMIT, REFUSE]),
        (room_state.leads, &[START, add(), REMOVE, HINTS]),
        (room_state.leads && is_standing, &[SETUP, RULES, TARGET, GODS]),
        (!room_state.leads, &[NUDGE]),
        (room.last_game.is_some(), &[REVIEW, RECORD]),
        (true, &[CHAT]),
        (is_standing, &[BACK]),
        (true, &[QUIT]),
    ];
    HostPage {
        title: match room.number {
            OWN_TABLE => format!("{}'s table", room.members[0].name()),
            number => format!("Table {number}"),
        },
        lines,
        buttons: offers.iter().filter(|offer| offer.0).flat_map(|offer| offer.1).cloned().collect(),
        room_state,
        is_seated: true,
        last_game: room.last_game.as_ref().map(|last| last.analysis.clone()),
        timeout: room.time_until_handover().filter(|wait| !wait.is_zero()),
        ..HostPage::default()
    }
}

fn seats(room: &Room, place: usize) -> impl Iterator<Item = String> {
    let person = move |(at, member): (usize, &Member)| {
        let marks = [
            (at == place, "you"),
            (Some(at) == room.leader(), "host"),
            (!member.is_here(), "away"),
        ];
        match &marks.iter().filter(|mark| mark.0).map(|mark| mark.1).collect::<Vec<_>>()[..] {
            [] => member.name(),
            marks => format!("{} ({})", member.name(), list(marks, "and")),
        }
    };
    let bots = room.bot_names().into_iter().map(|name| format!("{name} (AI)"));
    let seats = room.members.iter().enumerate().map(person).chain(bots);
    (1..).zip(seats).map(|(number, seat)| format!("  {number}. {seat}"))
}
