//! A page of text to scroll: the help and the rules, a review, or statistics.

use std::sync::Arc;

use super::area::middle;
use super::canvas::{Canvas, Key};
use super::document::{DocumentView, Typeset};
use super::screen::Screen;
use crate::coach::Analysis;
use crate::console::{Input, Keys, TableAction};
use crate::record::Header;
use crate::text::{Document, Part};
use crate::{house, words};

/// The footer of anything that scrolls.
pub(super) fn scrolling_keys() -> [Key; 3] {
    [
        Key::new("Space", "down", Input::PageDown),
        Key::new("b", "up", Input::PageUp),
        Key::esc("back"),
    ]
}

pub(super) struct Pager {
    title: String,
    document: Document,
    view: DocumentView,
}

impl Pager {
    pub fn new(title: &str, document: Document) -> Self {
        Self { title: title.into(), document, view: DocumentView::default() }
    }

    pub fn at_end(self) -> Self {
        Self { view: DocumentView::at_end(), ..self }
    }

    /// The keys and the rules. `notices` are those of a hosted table.
    pub fn help(header: &Header, keys: &Keys, hints: bool, notices: Option<Vec<String>>) -> Self {
        let mut terms = vec![(
            "1-6".to_owned(),
            match header.manual {
                true => {
                    "type the faces that fell. To keep fewer dice, click them, or use the arrows and Space"
                }
                false => "keep a die or let it go; so do a click, and the arrows with Space",
            },
        )];
        let actions = words::actions(header, hints, notices.is_some());
        terms.extend(actions.map(|(action, about)| (keys.letter(action).into(), about)));
        terms.extend(notices.as_ref().map(|_| ("!".into(), words::NUDGE)));
        terms.extend([("Tab".into(), "every score, round by round"), ("Esc".into(), "the menu")]);
        let terms =
            Part::Terms(terms.into_iter().map(|(key, about)| (key, about.into())).collect());
        let mut document = Document::default();
        document.section("This table", notices.into_iter().flatten().map(Part::Item));
        document.section(
            "Keys",
            [terms, Part::Detail("Any key ends a moment, or hurries an AI.".into())],
        );
        document.extend(Self::rules(header).document.0);
        Self::new("Help and rules", document)
    }

    pub fn rules(header: &Header) -> Self {
        Self::new("Rules", house::explain(&header.rules, header.gods))
    }

    /// The review must be ready.
    pub fn review(analysis: &Arc<Analysis>) -> Self {
        Self::new("Review", words::review::review(&analysis.record, analysis.review()))
    }

    /// Returns whether the key was one for the page.
    pub fn key(&mut self, input: Input) -> bool {
        self.view.key(input)
    }

    pub fn draw(&mut self, canvas: &mut Canvas) {
        let mut keys = Vec::from(scrolling_keys());
        keys.splice(..0, (self.title == "Review").then(|| Key::enter("replay")));
        let inside = canvas.page(middle(canvas.area(), 104, u16::MAX), &self.title, &keys);
        self.view.draw(canvas, inside, &Typeset::new(&self.document, inside));
    }

    pub fn run(mut self, screen: &mut Screen) {
        screen.run(&mut self, Self::draw, |pager, screen, input| {
            let action = input.letter().and_then(|letter| screen.look.keys.action(letter));
            let leaves = !pager.key(input) && matches!(input, Input::Esc | Input::Enter);
            (leaves || action == Some(TableAction::Quit)).then_some(())
        });
    }
}
