//! The first screen. It opens on Play, so the usual game is one Enter away.

use std::time::Duration;

use ratatui::layout::Rect;

use super::area::{foot, indent, inset, middle, row, split};
use super::canvas::{Canvas, Key};
use super::dice::{self, Die, DieState};
use super::letters::Lettering;
use super::list::{Item, List};
use super::options::Options;
use super::pager::Pager;
use super::screen::{Screen, ScreenEvent};
use super::theme::{Ground, Ink};
use super::{field, setup};
use crate::ai::{Bot, Kind};
use crate::app::{Home, HomeChoice};
use crate::console::{Input, Job, TextField};
use crate::stats::Stats;
use crate::store::Setting;
use crate::text::{self, MAX_NAME, capital};
use crate::words::{self, home::PLACES};

#[derive(Clone, Copy)]
enum HomeRow {
    Name,
    Go(HomeChoice),
    Next(Kind),
    Setup,
    Rules,
    Options,
}

struct HomeScreen<'a> {
    home: &'a mut Home,
    stats: Option<Stats>,
    list: List,
    /// On a first visit the list begins with this, and Enter in it plays.
    name: Option<TextField>,
    refusal: Option<String>,
}

pub(super) fn run(screen: &mut Screen, home: &mut Home) -> HomeChoice {
    let (stats, name) = (
        Job::start(screen.waker(), home.stats_loader()),
        home.asks_name.then(|| TextField::new("", MAX_NAME)),
    );
    let mut shown = HomeScreen { home, stats: None, list: List::default(), name, refusal: None };
    loop {
        // The daily game changes at midnight. The clock is read before drawing, since midnight can pass
        // during that. A machine that sleeps stops the wait, so the wait is short.
        let wait = text::until_tomorrow().min(Duration::from_secs(60));
        shown.stats = shown.stats.take().or(stats.take(Duration::ZERO).ok().flatten());
        screen.draw(|canvas| shown.draw(canvas));
        match screen.next(Some(wait)) {
            ScreenEvent::Input(input) => {
                if let Some(begin) = shown.input(screen, input) {
                    return begin;
                }
            }
            ScreenEvent::Typed(_) | ScreenEvent::Changed => {}
            ScreenEvent::Gone => return HomeChoice::Quit,
        }
    }
}

impl HomeScreen<'_> {
    fn entries(&self) -> (Vec<HomeRow>, Vec<Item>) {
        let keyed = |entry, key, label: &str, about: &str| {
            Some((entry, Item { key: Some(key), ..Item::new(label, about) }))
        };
        let next = self.stats.as_ref().and_then(|stats| self.home.next_opponent(stats));
        let games = [
            self.name.as_ref().map(|name| (HomeRow::Name, Item::new("Your name", name.text()))),
            keyed(
                HomeRow::Go(HomeChoice::Start),
                'p',
                "Play",
                &words::home::players(&self.home.setup),
            ),
            self.home
                .unfinished
                .as_ref()
                .and_then(|game| keyed(HomeRow::Go(HomeChoice::Resume), 'r', "Resume", game)),
            next.and_then(|kind| {
                keyed(HomeRow::Next(kind), 'n', "Next", &words::home::step_up(kind))
            }),
            keyed(HomeRow::Setup, 'c', "Change game", "players, rules, real dice, Gods"),
        ];
        let places = PLACES.iter().filter(|place| self.home.offers(place.0)).map(
            |(begin, key, word, about)| {
                let label = match begin {
                    HomeChoice::Games => "Saved games".into(),
                    HomeChoice::Stats => "Statistics".into(),
                    _ => capital(word),
                };
                let streak = self
                    .stats
                    .as_ref()
                    .filter(|_| *begin == HomeChoice::Daily)
                    .and_then(|stats| words::home::streak(stats, &self.home.setup));
                keyed(HomeRow::Go(*begin), *key, &label, streak.as_deref().unwrap_or(about))
            },
        );
        let rest = [
            keyed(HomeRow::Rules, '?', "Rules", ""),
            keyed(HomeRow::Options, 'o', "Options", "speed, theme, voices, bell, tutor"),
            keyed(HomeRow::Go(HomeChoice::Quit), 'q', "Quit", ""),
        ];
        games.into_iter().chain(places).chain(rest).flatten().unzip()
    }

    fn input(&mut self, screen: &mut Screen, mut input: Input) -> Option<HomeChoice> {
        self.refusal = None;
        if let Some(name) = self.name.as_mut().filter(|_| self.list.focus == 0) {
            if name.edit(input) {
                self.home.setup.people[0] =
                    text::name(name.text()).unwrap_or_else(|_| crate::setup::GameSetup::unnamed(0));
                return None;
            }
            input = if input == Input::Esc { Input::Down } else { input };
        }
        let (entries, items) = self.entries();
        self.list.key(
            input.letter().map_or(input, |letter| Input::Char(screen.look.keys.plain(letter))),
            &items,
        )?;
        match entries[self.list.focus] {
            HomeRow::Name if input != Input::Enter => {}
            HomeRow::Name | HomeRow::Go(HomeChoice::Start) => return self.start(),
            HomeRow::Go(begin) => return Some(begin),
            HomeRow::Next(kind) => {
                self.home.setup.bots = vec![Bot::BuiltIn(kind)];
                return self.start();
            }
            HomeRow::Setup => {
                (self.name, self.list.focus) = (None, 0);
                return setup::run(screen, &mut self.home.setup).then_some(HomeChoice::Start);
            }
            HomeRow::Rules => Pager::rules(&self.home.setup.header()).run(screen),
            HomeRow::Options => {
                screen.run(
                    &mut Options::new(Setting::ALL, false),
                    Options::draw,
                    |options, screen, input| (!options.key(screen, input)).then_some(()),
                );
            }
        }
        // Enter is for playing again after any look round.
        self.list.focus = 0;
        None
    }

    fn start(&mut self) -> Option<HomeChoice> {
        self.refusal = self.home.setup.check().err().map(|error| error.to_string());
        self.refusal.is_none().then_some(HomeChoice::Start)
    }

    fn draw(&self, canvas: &mut Canvas) {
        let (mut items, naming) = (self.entries().1, self.list.focus == 0 && self.name.is_some());
        // While a name is being typed, a letter is part of it.
        items
            .iter_mut()
            .for_each(|item| item.key = item.key.map(|key| if naming { ' ' } else { key }));
        let whole = middle(canvas.area(), 76, 27);
        let (body, footer) = foot(whole, 1);
        let spare = usize::from(body.height).saturating_sub(items.len() + 1);
        let (felt, rest) = split(body, if spare >= 8 { 8 } else { 3 });
        self.banner(canvas, felt);
        let rest = split(rest, usize::from(usize::from(rest.height) > items.len() + 2)).1;
        let (rows, below) = foot(inset(rest, 1), if self.refusal.is_some() { 2 } else { 0 });
        let value = self.list.draw(canvas, rows, &items);
        canvas.paragraph(below, &capital(self.refusal.as_deref().unwrap_or_default()), Ink::Bad);
        if let Some(name) = self.name.as_ref().filter(|_| naming) {
            canvas.wipe(value);
            field::draw(canvas, indent(value, 1), name);
            canvas.text(
                indent(value, 3),
                if name.text().is_empty() { "type it, or just Enter" } else { "" },
                Ink::Faint,
            );
        }
        let enter = Key::enter(if self.list.focus == 0 { "play" } else { "choose" });
        let last = if naming {
            Key::new("Ctrl-C", "quit", Input::Interrupt)
        } else {
            Key::new("q", "quit", Input::Pick(items.len() - 1))
        };
        canvas.keys(
            inset(footer, 1),
            &[enter, Key::new(canvas.pick("↑↓", "Up/Down"), "move", Input::Down), last],
        );
    }

    fn banner(&self, canvas: &mut Canvas, area: Rect) {
        canvas.fill(area, Ground::Felt);
        let (top, words) = foot(inset(area, 1), 2);
        let die = dice::sizes(canvas.look)[1];
        if top.height >= die.height && top.width >= 50 + 2 * die.width + 4 {
            let pair = middle(top, top.width - 2, die.height);
            let look = canvas.look;
            canvas.render(
                Die { face: Some(1), state: DieState::Chosen, look },
                Rect { width: die.width, ..pair },
            );
            canvas.render(
                Die { face: Some(5), state: DieState::Free, look },
                indent(pair, (pair.width - die.width).into()),
            );
        }
        canvas.render(Lettering::centred(&["FARKLE"], Ink::Big, canvas.look), top);
        let (plan, roomy) = (&self.home.setup, words.width >= 60);
        // A small window shows nothing beside Play, so this says who plays.
        let game = if roomy {
            capital(&words::home::game(plan))
        } else {
            format!(
                "{}, to {}",
                words::home::players(plan),
                text::commas(plan.rules.settings().target)
            )
        };
        canvas.centre(row(words, 0), &game, Ink::Faint);
        let head_to_heads =
            self.stats.as_ref().map(|stats| self.home.head_to_heads(stats)).unwrap_or_default();
        let shown: Vec<String> = head_to_heads
            .iter()
            .take(usize::from(words.width) / 34)
            .map(words::home::head_to_head)
            .collect();
        canvas.centre(row(words, 1), &shown.join(". "), Ink::Bold);
    }
}
