//! Works a table's model out from its game.
//!
//! [`Describer::read`] runs under the game's lock, and does only what takes no longer in a long game. The
//! rest is left to [`Describer::work_out`], which runs once the lock is released.

use std::sync::Arc;

use itertools::Itertools;

use super::{after, commands};
use crate::ai::{Kind, StudyCard};
use crate::app::game::Sight;
use crate::app::model::table::{
    Absence, ExerciseText, Figures, GameEnd, Scene, Speech, Status, TableModel,
};
use crate::app::words::{self, Commentary, Ending, exercise};
use crate::app::{Context, Viewer};
use crate::record::{Moment, Record};
use crate::rules::Seat;
use crate::session::{Halt, Note, PendingMove, Told};
use crate::text::capital;

/// How many steps the line mode is told at one hold of the lock.
const BATCH: usize = 512;

#[derive(Default)]
pub(super) struct Describer {
    /// `None` until the line mode has been welcomed.
    told: Option<Told>,
    pub commentary: Commentary,
}

/// What has been taken from a game, for the work that is done without its lock.
pub(super) struct Reading {
    scene: Option<SceneParts>,
    /// `Some` if the game's end has yet to be put into words.
    end: Option<EndParts>,
}

struct SceneParts {
    record: Arc<Record>,
    notes: Vec<Note>,
    own_seat: Option<Seat>,
    absences: Vec<Absence>,
    is_unsaved: bool,
}

struct EndParts {
    record: Arc<Record>,
    viewer: Viewer,
    halted: Option<Halt>,
    own_seats: Vec<Seat>,
    next_opponent: Option<Kind>,
    /// A drill's grade, and the reasons for it.
    marking: Option<(String, Vec<(&'static str, String)>)>,
}

impl Describer {
    pub fn needs_welcome(&self, context: &Context) -> bool {
        self.told.is_none() && !context.is_full_screen()
    }

    /// `notices` are the lines about a hosted table, if [`Self::needs_welcome`].
    pub fn read(&mut self, model: &mut TableModel, sight: &Sight, notices: Vec<String>) -> Reading {
        let Sight { live, viewer, context, .. } = *sight;
        super::position::follow_game(model, live);
        // A rename is no move.
        model.header.clone_from(live.header());
        model.pace = live.pace();
        // A drill's answer is never played, so it stays on the felt as a move about to be made.
        if let Some((graded, _)) = viewer.drill().and_then(|drill| drill.answer.get()) {
            model.pace.pending_move =
                Some(PendingMove { decision: graded.played.decision, settled: true });
        }
        model.awaited = sight.awaited();
        model.commands = commands::listed(sight);
        model.exercise = exercise_text(sight);
        if !context.is_full_screen() {
            self.tell(&mut model.speech, sight, notices);
        }

        let end = (live.is_over() && model.end.is_none()).then(|| EndParts {
            record: live.shared_record(),
            viewer: viewer.clone(),
            halted: live.halted().cloned(),
            own_seats: viewer.own_seats(live),
            next_opponent: after::next_opponent(live, viewer),
            marking: viewer.drill().and_then(|drill| exercise::marking(live, drill)),
        });
        let absence = |seat| Absence {
            presence: live.presence(seat),
            time_left: live.time_left(seat).filter(|left| !left.is_zero()),
        };
        let scene = context.is_full_screen().then(|| SceneParts {
            record: live.shared_record(),
            own_seat: viewer.own_seats(live).into_iter().exactly_one().ok(),
            notes: live.notes().cloned().collect(),
            absences: live.header().all_seats().map(absence).collect(),
            is_unsaved: live.unsaved().is_some(),
        });
        Reading { scene, end }
    }

    fn tell(&mut self, speech: &mut Speech, sight: &Sight, notices: Vec<String>) {
        let Sight { live, viewer, context, .. } = *sight;
        let told =
            self.told.get_or_insert_with(|| welcome(speech.unsaid.get_mut(), sight, notices));
        let is_own = |moment: &Moment| viewer.plays(live, moment.seat());
        let voices = context.is_attended() && context.prefs.voices;
        for news in live.news(told, BATCH) {
            speech.unsaid.get_mut().extend(self.commentary.tell(
                live.header(),
                &news,
                is_own,
                voices,
            ));
        }
        speech.is_caught_up = told.steps >= live.steps();
    }

    /// `solving` is how far a solve of the game's rules has got, in percent.
    pub fn work_out(
        model: &mut TableModel,
        reading: Reading,
        solving: Option<u32>,
        context: &Context,
    ) {
        let old = model.scene.take();
        model.scene = reading.scene.map(|parts| scene(model, parts, old, solving));
        if let Some(parts) = reading.end {
            model.end = Some(game_end(model, parts, context));
        }
        if let Some(end) = &mut model.end {
            let offered = model.commands.iter().filter(|listed| listed.is_in_ending);
            end.offers = offered.map(|listed| listed.command.clone()).collect();
        }
    }
}

fn exercise_text(&Sight { live, viewer, context, .. }: &Sight) -> Option<ExerciseText> {
    let (brief, title) = viewer.heading(live)?;
    let how_to_keep = match context.keys.letter("keep") {
        _ if !context.is_full_screen() => "To keep just the 1, type keep 1.".into(),
        Some(letter) => format!("Press {letter} to keep just the 1."),
        None => "To let a 5 go, press the key under it: 2 or 3.".into(),
    };
    let coaching = viewer.lesson().map(|lesson| lesson.coach(live.record(), &how_to_keep));
    let unanswered = viewer.drill().filter(|drill| drill.answer.get().is_none());
    let problem = unanswered.map(|drill| exercise::problem(live, drill));
    Some(ExerciseText {
        brief,
        title,
        guidance: coaching.or(problem).unwrap_or_default(),
        is_lesson: viewer.lesson().is_some(),
        has_next: viewer.has_next_exercise(),
    })
}

/// Adds the line mode's first words to `log`. Returns where the telling of the game begins.
fn welcome(
    log: &mut Vec<String>,
    &Sight { live, viewer, .. }: &Sight,
    notices: Vec<String>,
) -> Told {
    let Some((brief, title)) = viewer.heading(live) else {
        log.extend(words::welcome(live.record()));
        log.extend(notices);
        log.push(words::HOW_TO_GET_HELP.into());
        return live.recap();
    };
    log.push(format!("{}: {title}.", capital(&brief)));
    if let Some(drill) = viewer.drill() {
        log.push(format!("{} {}", exercise::problem(live, drill), words::facing(live.game())));
    }
    let mut told = Told::default();
    told.steps = live.steps();
    told
}

fn scene(model: &TableModel, parts: SceneParts, old: Option<Scene>, solving: Option<u32>) -> Scene {
    let SceneParts { record, notes, own_seat, absences, is_unsaved } = parts;
    let figures = match old {
        Some(old) if Arc::ptr_eq(&old.record, &record) => old.figures,
        _ => {
            [model.steps.saturating_sub(1), model.steps].map(|steps| Figures::after(&record, steps))
        }
    };
    let banner = model.room.as_ref().map_or("", |room| &room.banner);
    let fitting = StudyCard::being_fitted(&model.header.rules);
    let status = |series: Option<String>| {
        if is_unsaved {
            Status::Unsaved
        } else if !banner.is_empty() {
            Status::Notable(banner.into())
        } else if let Some(percent) = solving {
            Status::Aside(format!("todd is studying: {percent}%"))
        } else if let Some(percent) = fitting {
            Status::Aside(format!("student is studying: {percent}%"))
        } else if let Some(series) = series {
            Status::Aside(format!("series: {series}"))
        } else if model.header.daily.is_some() {
            Status::Notable("the daily game".into())
        } else if model.header.gods {
            Status::Gods
        } else {
            Status::None
        }
    };
    let series = words::series(&record);
    Scene {
        about: match &model.exercise {
            Some(exercise) => format!("{}: {}", exercise.brief, exercise.title),
            None => words::rules::summary(&model.header.rules),
        },
        early_status: status(series.clone().filter(|_| !model.is_over())),
        status: status(series),
        // An AI that is to move may yet prove to need time.
        is_ticking: solving.is_some()
            || model.awaited.is_ai()
            || absences.iter().any(|absence| absence.time_left.is_some()),
        record,
        notes,
        own_seat,
        figures,
        absences,
    }
}

fn game_end(model: &TableModel, parts: EndParts, context: &Context) -> GameEnd {
    let EndParts { record, viewer, halted, own_seats, next_opponent, marking } = parts;
    let (ending, spoken) = match (&model.exercise, marking) {
        (Some(_), Some((grade, reasons))) => {
            let spoken = words::spoken::marking(&grade, &reasons);
            (Ending::plain(grade, reasons), spoken)
        }
        (Some(exercise), None) => {
            let is_finished = !exercise.has_next && context.is_attended();
            let spoken =
                Vec::from_iter(is_finished.then(|| words::spoken::AFTER_THE_LESSON.into()));
            (Ending::plain(exercise.title.clone(), Vec::new()), spoken)
        }
        (None, _) => {
            let mut news = Vec::from_iter(
                words::daily::share(&record, context.prefs.ascii)
                    .map(|line| (words::daily::TO_SHARE, line)),
            );
            news.extend(viewer.league_news(&record));
            let mut spoken = words::result(&record, halted.as_ref(), &news);
            if context.is_attended() || model.is_hosted {
                spoken.push(words::spoken::after_a_game(next_opponent));
            }
            (Ending::of(&record, halted.as_ref(), &own_seats).with_news(&news), spoken)
        }
    };
    GameEnd { ending, offers: Vec::new(), spoken }
}
