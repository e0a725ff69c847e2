//! Works a scorepad's model out from its game.

use super::{commands, grammar};
use crate::app::game::{Act, Plan, Sight};
use crate::app::model::scorepad::{Position, ScorepadModel};
use crate::app::words::{self, Commentary, Ending, scorepad};
use crate::app::{
    Action, ActionError, Awaited, Context, HostAction, Request, Right, ScoreSheet, ScorepadAction,
    TurnId, WordError, Writing, split_word,
};
use crate::record::{Moment, Place, Written, parse_terms};
use crate::rules::Move;
use crate::session::{LiveGame, News, Notice, Told};
use crate::text::{capital, commas, sentence};

/// Keeps a model up to date, and does again only what has changed.
pub(super) struct Describer {
    told: Told,
    pub commentary: Commentary,
    /// The entry that was selected when the position was last worked out.
    selected: Option<Place>,
}

impl Describer {
    /// `notices` are the lines about a hosted table.
    pub fn begin(sight: Sight, notices: Vec<String>) -> (Self, ScorepadModel) {
        let live = sight.live;
        let rules = &live.header().rules;
        let mut welcome = words::welcome(live.record());
        welcome.extend(notices);
        welcome.extend([scorepad::HOW_TO_WRITE, words::HOW_TO_GET_HELP].map(String::from));
        let model = ScorepadModel {
            position: position(sight, None, 0),
            about: [
                capital(&words::rules::summary(rules)),
                format!("To {}", commas(rules.settings().target)),
            ],
            status: String::new(),
            is_unsaved: false,
            awaited: Awaited::Nobody,
            draft: Default::default(),
            prompt: String::new(),
            question: None,
            commands: Vec::new(),
            welcome,
            log: Vec::new(),
            latest: 0,
            room: Some(sight.room.clone()),
            is_hosted: sight.is_hosted(),
        };
        (Self { told: live.recap(), commentary: Commentary::default(), selected: None }, model)
    }

    /// `asking` is what the model's question is about, if it has one.
    pub fn update(&mut self, model: &mut ScorepadModel, sight: Sight, asking: Option<Act>) {
        let Sight { live, room, context, .. } = sight;
        let news = live.news(&mut self.told, usize::MAX);
        self.tell(model, &news, sight);

        model.draft.selected.take_if(|place| live.record().round_of(*place).is_none());
        let selected = model.draft.selected;
        if !news.is_empty() || model.position.version != live.version() {
            let rewrites =
                news.iter().filter(|news| matches!(news, News::Notice(Notice::Rewrite(_)))).count();
            model.position = position(sight, selected, model.position.rewrites + rewrites);
        } else if self.selected != selected {
            model.position.sheet = sheet(live, selected);
        }
        self.selected = selected;

        model.awaited = sight.awaited();
        if !model.draft.is_fresh() && model.draft.begun_at.is_none() {
            model.draft.begun_at = model.turn();
        }
        model.is_unsaved = live.unsaved().is_some();
        model.status = match words::series(live.record()) {
            Some(series) if room.banner.is_empty() => {
                format!("series: {series}")
            }
            _ => room.banner.clone(),
        };
        model.commands = if model.question.is_some() {
            commands::answers(matches!(asking, Some(Act::Write(Written::Reset(_)))))
        } else {
            commands::listed(sight)
        };
        if context.is_full_screen() && model.question.is_none() {
            model.prompt = prompt(model, sight);
        }
    }

    fn tell(
        &mut self,
        model: &mut ScorepadModel,
        news: &[News],
        Sight { live, viewer, context, .. }: Sight,
    ) {
        let voices = context.prefs.voices && context.is_attended() && !context.is_full_screen();
        for news in news {
            // An AI's turn is told along with the entry before it, which would otherwise never be seen.
            let is_by_ai = matches!(news, News::Moment(moment) if !moment.before.by_hand());
            if !is_by_ai {
                model.latest = model.log.len();
            }
            let is_own =
                |moment: &Moment| moment.before.by_hand() && viewer.seats.has(moment.seat());
            model.log.extend(self.commentary.tell(live.header(), news, is_own, voices));
        }
    }
}

fn sheet(live: &LiveGame, selected: Option<Place>) -> ScoreSheet {
    let record = live.record();
    ScoreSheet::new(record, live.steps(), selected.and_then(|place| record.round_of(place)))
}

fn position(
    Sight { live, viewer, context, .. }: Sight,
    selected: Option<Place>,
    rewrites: usize,
) -> Position {
    let header = live.header();
    let game = live.game();
    let news = viewer.league_news(live.record());
    let ending = (live.is_over() && context.is_full_screen()).then(|| {
        Ending::of(live.record(), live.halted(), &viewer.own_seats(live)).with_news(&news)
    });
    Position {
        version: live.version(),
        rewrites,
        round: game.round(),
        turn: TurnId::current(live),
        sheet: sheet(live, selected),
        standings: words::standings(header, game),
        stakes: scorepad::stakes(header, game),
        spoken_prompt: scorepad::question(header, game),
        ending,
        result: if live.is_over() {
            words::result(live.record(), live.halted(), &news)
        } else {
            Vec::new()
        },
    }
}

/// The request that Enter makes of the text on the full screen. At a hosted table, words that are no
/// command are for the chat.
pub(super) fn request_of_draft(
    model: &ScorepadModel,
    context: &Context,
) -> Result<Request, WordError> {
    let text = model.draft.text();
    match grammar::request(text, model, &context.keys) {
        Err(_) if model.draft.follows_undo() => Err(WordError::AfterUndo(text.into())),
        Err(WordError::PointsAlone) => Err(WordError::PointsAlone),
        Err(_) if model.is_hosted => Ok(Action::Host(HostAction::Chat).with(text)),
        request => request,
    }
}

/// What to do now, or what Enter will do with the text so far.
fn prompt(model: &ScorepadModel, sight: Sight) -> String {
    let record = sight.live.record();
    let draft = &model.draft;
    if draft.is_fresh() {
        return match draft.selected.and_then(|place| record.entry(place)) {
            Some(entry) => scorepad::chosen(record, entry, sight.room.may(Right::KeepScore)),
            None => scorepad::prompt(sight.live, model.turn().is_some()),
        };
    }
    if draft.only_finishes_a_word() {
        return scorepad::FINISHES_A_WORD.into();
    }
    let about = |action: &Action| {
        let listed = model.commands.iter().find(|listed| listed.command.action == *action);
        listed.map(|listed| scorepad::command(&listed.command.label, &listed.command.about))
    };
    match request_of_draft(model, sight.context) {
        Ok(Request { action: Action::Scorepad(ScorepadAction::Write(writing)), text }) => {
            preview(writing, &text, draft.selected, sight)
                .unwrap_or_else(|error| sentence(&error.to_string()))
        }
        Ok(Request { action: Action::Host(HostAction::Chat), .. }) if model.is_hosted => {
            scorepad::ENTER_SAYS.into()
        }
        Ok(request) => about(&request.action).unwrap_or_default(),
        Err(error) => {
            // A word that is still being typed is no mistake yet.
            let (word, _) = split_word(draft.text().trim());
            let mut offered = model.offered().map(|listed| &listed.command);
            match offered.find(|command| {
                command
                    .words
                    .first()
                    .is_some_and(|whole| whole.starts_with(&word) && *whole != word)
            }) {
                Some(command) => scorepad::unfinished_word(command.words[0], &command.about),
                None => sentence(&error.to_string()),
            }
        }
    }
}

fn preview(
    writing: Writing,
    text: &str,
    selected: Option<Place>,
    sight: Sight,
) -> Result<String, ActionError> {
    let Sight { live, viewer, room, .. } = sight;
    let record = live.record();
    let has_points = matches!(writing, Writing::Turn | Writing::Steal);
    let terms = parse_terms(text.trim_end_matches(['+', ' ']))
        .ok()
        .filter(|_| has_points)
        .unwrap_or_default();
    if text.ends_with('+') && !terms.is_empty() {
        return Ok(scorepad::running_sum(&terms));
    }
    let act = grammar::act(writing, text, selected, record)?;
    let plan = match Plan::new(act, live, viewer, room) {
        // A sum that is too small so far is still shown.
        Err(error) if terms.len() > 1 => {
            return Ok(scorepad::refused_sum(&terms, &error.to_string()));
        }
        plan => plan?,
    };
    let will_ask = plan.question.is_some();
    Ok(match act {
        Act::Change(_) => scorepad::change_preview(&terms, &plan.report, will_ask),
        Act::Write(Written::Step(step)) if step.mv == Move::Forfeit => {
            scorepad::FORFEIT_PREVIEW.into()
        }
        Act::Write(written) => scorepad::entry_preview(record, written, &terms, plan.after.game()),
    })
}
