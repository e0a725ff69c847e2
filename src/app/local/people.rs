//! The people who have played here, and renaming them.

use std::rc::Rc;

use anyhow::Result;

use super::{LocalPlay, renaming};
use crate::app::document::{Document, Part};
use crate::app::words::league;
use crate::app::{Action, Command, Content, Context, Next, Page, Reader, Row, Screen, Usual};
use crate::league::{PlayerId, Role};
use crate::store::{Ledger, Rename, Renames};

pub(super) struct KnownPeople {
    local: Rc<LocalPlay>,
    /// Each with a few words on their games.
    people: Vec<(PlayerId, String)>,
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
        let people = stats
            .people_by_name()
            .into_iter()
            .map(|(who, career)| (who.clone(), league::games(career)))
            .collect();
        Ok(Self { people, last_rename: Renames::open(local.folders()?)?.last().cloned(), local })
    }
}

impl Screen for KnownPeople {
    fn content(&self, _: &Context) -> Content<'_> {
        let person = |(at, (who, games)): (usize, &(PlayerId, String))| {
            Command::new(Action::Pick(at), league::name(who)).about(games.clone())
        };
        let undo = self.last_rename.as_ref().map(|Rename { from, to, .. }| {
            Command::new(Action::Pick(self.people.len()), "Undo")
                .about(format!("{from} was renamed {to}"))
        });
        let rows = self.people.iter().enumerate().map(person).chain(undo).map(Row::from).collect();
        Page::menu("People: choose one to rename", rows).into()
    }

    fn update(&mut self, action: Action, new_name: &str, context: &mut Context) -> Result<Next> {
        let folders = self.local.folders()?;
        let Action::Pick(at) = action else { return Ok(Next::Stay) };
        match self.people.get(at) {
            Some((who, _)) if new_name.is_empty() => {
                return Ok(Next::open(NewName { at, old: who.name.clone() }));
            }
            Some((who, _)) => {
                let (rename, is_merge) =
                    renaming::rename(folders, &who.name, &[who.role], new_name)?;
                if who.role == Role::Local {
                    self.local.setup.borrow_mut().rename_person(&rename.from, &rename.to);
                }
                context.note(league::renamed(&rename, is_merge));
            }
            None => {
                context.note(league::unrenamed(&renaming::undo(folders)?));
                let people = Usual::Game.setup(&self.local.config, Some(folders)).people();
                self.local.setup.borrow_mut().set_people(people);
            }
        }
        *self = Self::read(self.local.clone())?;
        Ok(Next::Stay)
    }
}

/// Asks for the new name of the person in a row.
struct NewName {
    at: usize,
    old: String,
}

impl Screen for NewName {
    fn content(&self, _: &Context) -> Content<'_> {
        let about = "The name changes in all their saved games. With the name of someone else who has played here, the two become one. It can be undone.";
        let page = Page::document(
            format!("Rename {}", self.old),
            Document(vec![Part::Paragraph(about.into())]),
            vec![Command::back()],
        );
        Page {
            question: Some(Command::new(Action::Pick(self.at), "").asks("The new name?")),
            ..page
        }
        .into()
    }

    fn update(&mut self, action: Action, text: &str, _: &mut Context) -> Result<Next> {
        Ok(if text.trim().is_empty() {
            Next::Close
        } else {
            Next::Return(action.with(crate::text::name(text)?))
        })
    }
}
