//! The people who have played here: renaming them, and leaving them out of the league.

use std::rc::Rc;

use anyhow::Result;

use super::{LocalPlay, renaming};
use crate::app::document::{Document, Part};
use crate::app::words::league;
use crate::app::{
    Action, Command, Content, Context, Next, Page, PersonUse, Reader, Row, Screen, TextQuestion,
    Usual,
};
use crate::store::{Ledger, Rename, Renames};

const RENAMING: &str = "The name changes in all their saved games. With the name of someone else who has \
    played here, the two become one. It can be undone.";

struct Person {
    /// As the league shows it.
    name: String,
    about: String,
    is_left_out: bool,
}

pub(super) struct KnownPeople {
    local: Rc<LocalPlay>,
    people: Vec<Person>,
    last_rename: Option<Rename>,
}

impl KnownPeople {
    pub fn open(local: &Rc<LocalPlay>) -> Result<Next> {
        let screen = Self::read(local.clone())?;
        Ok(if screen.people.is_empty() {
            Next::open(Reader::new(
                "People",
                Document(vec![Part::Paragraph(league::NOBODY.into())]),
            ))
        } else {
            Next::open(screen)
        })
    }

    fn read(local: Rc<LocalPlay>) -> Result<Self> {
        let stats = Ledger::counted(local.folders()?)?.stats();
        let person = |(who, career)| Person {
            name: league::name(who),
            about: league::games(&stats, who, career),
            is_left_out: stats.is_left_out(who),
        };
        let people = stats.people_by_name().into_iter().map(person).collect();
        Ok(Self { people, last_rename: Renames::open(local.folders()?)?.last().cloned(), local })
    }

    /// Has home offer the people that a rename, or its undoing, has left in the choices of last time.
    fn follow_at_home(&self) {
        let people = Usual::Game.setup(&self.local.config, self.local.folders.as_ref()).people();
        self.local.setup.borrow_mut().set_people(people);
    }
}

impl Screen for KnownPeople {
    fn content(&self, context: &Context) -> Content<'_> {
        let mut rows = Vec::new();
        let mut others = Vec::new();
        for (at, person) in self.people.iter().enumerate() {
            let (person_use, label) = if person.is_left_out {
                (PersonUse::BringBack, "bring back")
            } else {
                (PersonUse::LeaveOut, "leave out")
            };
            let other = Command::new(Action::UsePerson(at, person_use), label).letter('l');
            let rename =
                Command::new(Action::UsePerson(at, PersonUse::Rename), person.name.clone());
            rows.push(Row {
                commands: vec![other.clone()],
                ..rename.about(person.about.clone()).into()
            });
            others.push(Command { label: format!("{label} {}", person.name).into(), ..other });
        }
        if let Some(Rename { from, to, .. }) = &self.last_rename {
            let about = format!("{} was renamed {}", league::name(from), league::name(to));
            rows.push(Command::new(Action::Pick(0), "Undo").about(about).into());
        }
        // The line mode has no focus, so each of a row's own commands gets a number.
        if !context.is_full_screen() {
            rows.extend(others.into_iter().map(Row::from));
        }
        Page::menu("People: choose one to rename", rows).into()
    }

    fn update(&mut self, action: Action, new_name: &str, context: &mut Context) -> Result<Next> {
        let folders = self.local.folders()?;
        match action {
            Action::UsePerson(at, PersonUse::Rename) if new_name.is_empty() => {
                let title = format!("Rename {}", self.people[at].name);
                let on_answer =
                    move |name: &str, _: &mut Context| Ok(Next::Return(action.clone().with(name)));
                return Ok(Next::open(TextQuestion::new(
                    title,
                    RENAMING,
                    "The new name?",
                    on_answer,
                )));
            }
            Action::UsePerson(at, PersonUse::Rename) => {
                context.note(league::renamed(&renaming::rename(
                    folders,
                    &self.people[at].name,
                    new_name,
                )?));
                self.follow_at_home();
            }
            Action::UsePerson(at, person_use) => {
                let is_left_out = person_use == PersonUse::LeaveOut;
                let who = renaming::set_left_out(folders, &self.people[at].name, is_left_out)?;
                context.note(league::left_out(&who, is_left_out));
            }
            Action::Pick(_) => {
                context.note(league::unrenamed(&renaming::undo(folders)?));
                self.follow_at_home();
            }
            _ => return Ok(Next::Stay),
        }
        *self = Self::read(self.local.clone())?;
        Ok(Next::Stay)
    }
}
