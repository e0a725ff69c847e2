//! All that a review's screen can show, worked out once.

use super::Progress;
use super::document::{Document, Part};
use super::words::review_picture::ReviewPicture;
use super::words::{self, review_summary};
use crate::coach::{Analysis, Habit};

#[derive(Default)]
pub(super) struct ReviewText {
    outcome: String,
    /// One for each of the review's pupils.
    pub reports: Vec<PupilReport>,
    pub details: Document,
}

/// The review as it concerns one of `Header::participants`.
pub(super) struct PupilReport {
    pub participant: usize,
    pub name: String,
    /// The habit that it says to change.
    pub habit: Option<Habit>,
    pub picture: ReviewPicture,
    in_words: Vec<Part>,
}

impl ReviewText {
    pub fn of(analysis: &Analysis, progress: &Progress) -> Self {
        let record = &analysis.record;
        let review = analysis.review_with_progress(|done, all| progress.set(done, all));
        let participants = record.header.participants();
        let report = |participant: usize| PupilReport {
            participant,
            name: participants[participant].1.occupant.name.clone(),
            habit: review.worst_mistake(participant).map(|worst| worst.graded.habit),
            picture: ReviewPicture::new(record, review, participant),
            in_words: review_summary::in_words(record, review, participant),
        };
        let mut outcome = review_summary::outcome(record, review);
        if !review.exact {
            outcome = format!("{outcome} {}", review_summary::ESTIMATED);
        }
        Self {
            outcome,
            reports: review.pupils(record).into_iter().map(report).collect(),
            details: words::review::details(record, review),
        }
    }

    /// Everyone's summary, for the line mode. A script cannot ask for the details, so it gets those too.
    pub fn in_words(&self, is_attended: bool) -> Document {
        let mut document = Document(vec![Part::Paragraph(self.outcome.clone())]);
        document.extend(self.reports.iter().flat_map(|report| report.in_words.clone()));
        if !is_attended {
            document.extend(self.details.0.clone());
        }
        document
    }
}
