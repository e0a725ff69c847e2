//! `hint`, `review` and `card`.

use anyhow::{Context, Result, bail, ensure};
use serde_json::{Value, json};

use super::output::{self, rounded};
use super::solving::engine;
use super::{User, args, play};
use crate::ai::protocol;
use crate::app::words;
use crate::coach::{Analysis, AnalysisError, AnalysisView, Cause, FittedCard, Mistake, Review};
use crate::record::{Header, Record};
use crate::rules::{Dice, Game, Points, Pose, Refusal, Rules};
use crate::session::setup::{Entrant, GameSetup};
use crate::solver::{Advisor, Ranked, WaitForSolver};
use crate::table::View;
use crate::text::{self, capital, parse_scores};

pub(super) fn hint(user: &User, args: &args::HintArgs) -> Result<()> {
    let (header, view) = position(user, args)?;
    let game = view.game();
    let advice = Advisor::impatient().using(engine(user, game)).advise(&view);
    if !args.json {
        let rules = capital(&words::rules::summary(game.rules())) + ".";
        return output::lines(
            [vec![rules], words::position(&header, &view), words::hint(&view, &advice)].concat(),
        );
    }
    let hint = json!({
        "turn": protocol::position(&view)["turn"],
        "win": advice.moves.first().map(|best| rounded(best.win)),
        "exact": advice.exact,
        "moves": advice.moves.iter().map(|ranked| ranked_json(game, ranked)).collect::<Vec<_>>(),
        "reason": words::hint_reason(&view, &advice),
        "position": protocol::position(&view),
    });
    output::lines([hint.to_string()])
}

/// The position at the end of a record, or the one that flags or bare faces describe.
fn position(user: &User, args: &args::HintArgs) -> Result<(Header, View)> {
    let faces = |words: &[String]| words.join(" ").parse::<Dice>();
    let named: Vec<String> = args.file.iter().map(|word| word.to_string_lossy().into()).collect();
    let is_faces = |word: &String| word.chars().all(|c| c.is_ascii_digit() || " ,".contains(c));
    let posed = &args.position;
    let flags = args.position.is_given();
    let mut throw = match &args.file[..] {
        [] if flags => posed.throw.as_deref(),
        [first, ..] if !first.exists() && named.iter().all(is_faces) && posed.throw.is_none() => {
            Some(&named[..])
        }
        [] | [_] if !flags => return recorded(user, args.file.first().map(AsRef::as_ref)),
        _ => bail!("give one record, or else a position by its flags"),
    };
    let rules = posed.rules.load(&user.config()?)?.1;
    let held = faces(&posed.held).context("--held")?;
    let mut scores = posed.scores.as_deref();
    if let Some([others @ .., last]) = scores
        && others.len() >= 2
        && throw.is_none()
        && !posed.offer
        && is_throw_after_scores(last, held, &rules)?
    {
        scores = Some(others);
        throw = Some(std::slice::from_ref(last));
    }
    let scores = scores
        .map(|scores| parse_scores(&scores.join(" "), None))
        .transpose()
        .context("--scores")?;
    let seats = scores.as_ref().map(Vec::len).or(posed.marked_in.as_ref().map(Vec::len));
    let setup = GameSetup {
        seats: (0..seats.unwrap_or(2)).map(GameSetup::unnamed).map(Entrant::person).collect(),
        rules,
        scores,
        marked_in: posed.marked_in.clone(),
        ..GameSetup::default()
    };
    let pose =
        Pose { pot: posed.pot, held, throw: throw.map(faces).transpose()?, offer: posed.offer };
    let header = setup.header();
    let game = header.start()?.game().clone().posed(pose);
    let view = View::from(game.context("no game has this position")?);
    if !posed.has_gods() {
        return Ok((header, view));
    }
    ensure!(
        posed.spell.is_none() || view.game().thrown().is_some(),
        "a turn begins with no spell, so --spell needs --throw or --held"
    );
    let seats = header.seats.len();
    ensure!(posed.prayers.len() <= seats, "--prayers has more numbers than the {seats} seats");
    let left: Vec<usize> = posed.prayers.iter().copied().map(usize::from).collect();
    Ok((header, view.with_prayers(posed.spell, &left)))
}

/// Whether the last word after `--scores` is the throw, as in `--scores 1200 900 122455`. It is if it has a face
/// for each free die, and could be nobody's score.
fn is_throw_after_scores(word: &str, held: Dice, rules: &Rules) -> Result<bool> {
    let settings = rules.settings();
    let is_throw =
        word.parse::<Dice>().is_ok_and(|throw| throw.len() + held.len() == settings.dice);
    let Some(number) = word.parse::<Points>().ok().filter(|_| is_throw) else { return Ok(false) };
    ensure!(
        number >= settings.target || number.is_multiple_of(settings.step()),
        "{word} could be a score or the throw: write a throw as --throw {word}, and a score as 0{word}"
    );
    Ok(number >= settings.target)
}

fn recorded(user: &User, named: Option<&std::path::Path>) -> Result<(Header, View)> {
    let (path, record) = user.record(named)?;
    let reason = match record.game().winner() {
        Some(winner) => {
            format!("the game is over, and {} won; try farkle review", record.header.name(winner))
        }
        None if record.game().is_waiting() => Refusal::Waiting.to_string(),
        None if !record.allows_hints() => AnalysisError::DailyUnfinished.to_string(),
        None => return Ok((record.header.clone(), record.view().clone())),
    };
    bail!("{}: {reason}", text::path(&path))
}

fn ranked_json(game: &Game, ranked: &Ranked) -> Value {
    let mut value = protocol::decision(game, ranked.decision);
    value["win"] = rounded(ranked.win).into();
    value
}

pub(super) fn review(user: &User, args: &args::ReviewArgs) -> Result<()> {
    let (_, record) = user.record(args.file.as_deref())?;
    // If two players were left in the last position, wait for the solver.
    let _solved = engine(user, &record.last_in_play());
    let analysis = Analysis::new(record, true, WaitForSolver::No);
    // A person at a screen sees the progress there.
    if args.json || !crate::ui::console::is_attended() {
        analysis.review_with_progress(output::moving(&output::progress_bar("Reviewing", 0)));
    }
    if args.json {
        output::lines([review_json(&analysis.record, analysis.review()).to_string()])
    } else {
        play::analysis(user, analysis, AnalysisView::Review)
    }
}

fn review_json(record: &Record, review: &Review) -> Value {
    let ranking = review.ranking();
    let participants = record.header.participants().into_iter().zip(&review.performances);
    let players = participants.enumerate().map(|(index, ((seat, who), performance))| {
        // A seat's fortunes are told once, with whoever has it at the end.
        let seat_review = review.seat_reviews.get(index);
        let habits = performance.habits();
        let tallies = habits.iter().map(
            |(habit, times, cost)| json!({"habit": habit, "times": times, "cost": rounded(*cost)}),
        );
        let mut player = json!({
            "name": who.occupant.name,
            "seat": seat,
            "ai": who.occupant.bot,
            "rank": ranking.iter().position(|ranked| *ranked == index).map(|place| place + 1),
            "grade": performance.grade().map(|grade| grade.letter()),
            "decisions": performance.decisions,
            "assisted": performance.assisted,
            "estimated": performance.estimated,
            "given_up": rounded(performance.total_cost()),
            "per_decision": performance.rate().map(rounded),
            "habits": tallies.collect::<Vec<_>>(),
            "start": seat_review.map(|seat_review| rounded(seat_review.start)),
            "end": seat_review.map(|seat_review| rounded(seat_review.end)),
            "luck": seat_review.map(|seat_review| rounded(seat_review.luck())),
            "play": seat_review.map(|seat_review| rounded(seat_review.due_to(Cause::Play))),
        });
        if record.header.gods {
            player["gods"] =
                seat_review.map(|seat_review| rounded(seat_review.due_to(Cause::Gods))).into();
        }
        player
    });
    let mistakes = review.mistakes.iter().map(|Mistake { step, seat, participant, graded }| {
        let view = record.history.view_at(*step);
        json!({
            "step": step,
            "round": view.game().round(),
            "seat": seat,
            "player": participant,
            "habit": graded.habit,
            "cost": rounded(graded.cost()),
            "played": ranked_json(view.game(), &graded.played),
            "best": ranked_json(view.game(), &graded.best),
            "reason": words::reason(&view, graded),
            "position": protocol::position(&view),
        })
    });
    let chances = review.snapshots.iter().map(|snapshot| {
        let chances: Vec<f64> = snapshot.chances.iter().copied().map(rounded).collect();
        json!({"step": snapshot.step, "round": snapshot.round, "chances": chances})
    });
    json!({
        "exact": review.exact,
        "winner": review.winner,
        "decided_by": review.decided_by(),
        "players": players.collect::<Vec<_>>(),
        "mistakes": mistakes.collect::<Vec<_>>(),
        "chances": chances.collect::<Vec<_>>(),
    })
}

pub(super) fn card(user: &User, args: &args::CardArgs) -> Result<()> {
    let (_, rules) = args.rules.load(&user.config()?)?;
    let game = Game::new(rules, 2)?;
    let title = words::study_card::title(game.rules());
    let engine = engine(user, &game);
    let bar = output::progress_bar("Fitting", 1);
    let card = words::study_card::document(&FittedCard::of(&engine, &output::moving(&bar)));
    drop(bar);
    let cells = if user.display.plain { usize::MAX } else { output::LINE_CELLS };
    let lines = [title].into_iter().chain(card.spoken());
    output::lines(lines.flat_map(|line| crate::app::cells::wrap(&line, cells)))
}
