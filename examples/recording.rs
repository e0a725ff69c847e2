//! Plays the real game in a pseudo-terminal, and draws what it showed as `docs/play.svg`.
//!
//! `cargo build --release && cargo run --example recording`

use std::error::Error;
use std::io::{Read, Write};
use std::sync::mpsc;
use std::time::{Duration, Instant};

use farkle::record::Record;
use farkle::rules::{Dice, Move};

use portable_pty::{CommandBuilder, PtySize, native_pty_system};

const ROOT: &str = env!("CARGO_MANIFEST_DIR");
const CELL: (f32, f32) = (9.0, 18.0);
const INK: &str = "#dcdcdc";
const PAPER: &str = "#15171a";
const GAME: &str =
    "--player Ann --ai todd --gods --seed 19 --theme dark --scores 7200 6850 --record game";

fn colour(colour: vt100::Color) -> String {
    let vt100::Color::Idx(index @ 16..) = colour else { return INK.into() };
    let level = |step: u8| if step == 0 { 0 } else { 55 + 40 * step };
    let [red, green, blue] = if index >= 232 {
        [8 + 10 * (index - 232); 3]
    } else {
        [36, 6, 1].map(|place| level((index - 16) / place % 6))
    };
    format!("#{red:02x}{green:02x}{blue:02x}")
}

/// One row of the screen, as runs of cells that look alike.
fn row(screen: &vt100::Screen, y: u16) -> String {
    let cells: Vec<&vt100::Cell> = (0..80).filter_map(|x| screen.cell(y, x)).collect();
    let (mut svg, mut x) = (String::new(), 0);
    for run in cells.chunk_by(|a, b| {
        (a.fgcolor(), a.bold(), a.inverse()) == (b.fgcolor(), b.bold(), b.inverse())
    }) {
        let text: String = run
            .iter()
            .map(|cell| if cell.has_contents() { cell.contents() } else { " " })
            .collect();
        let (left, top, mut ink) =
            (x as f32 * CELL.0, f32::from(y) * CELL.1, colour(run[0].fgcolor()));
        if run[0].inverse() {
            svg += &format!(
                r#"<rect x="{left}" y="{top}" width="{}" height="{}" fill="{ink}"/>"#,
                run.len() as f32 * CELL.0,
                CELL.1
            );
            ink = PAPER.into();
        }
        // Each mark is placed by itself, so the picture holds its shape in any font.
        let marks = text.chars().enumerate().filter(|(_, mark)| *mark != ' ');
        let (places, marks): (Vec<String>, String) =
            marks.map(|(at, mark)| (((x + at) as f32 * CELL.0).to_string(), mark)).unzip();
        if !marks.is_empty() {
            let (weight, marks) = (
                if run[0].bold() { r#" font-weight="bold""# } else { "" },
                marks.replace('&', "&amp;").replace('<', "&lt;"),
            );
            svg += &format!(
                r#"<text x="{}" y="{}" fill="{ink}"{weight}>{marks}</text>"#,
                places.join(" "),
                top + 14.0
            );
        }
        x += run.len();
    }
    svg
}

/// Each row is drawn once for each stretch of time in which it did not change.
fn animation(frames: &[(f32, Vec<String>)], length: f32) -> String {
    let (width, height) = (80.0 * CELL.0 + 20.0, 24.0 * CELL.1 + 20.0);
    let mut svg = format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="-10 -10 {width} {height}" width="{width}" font-family="DejaVu Sans Mono,Menlo,Consolas,monospace" font-size="15"><rect x="-10" y="-10" width="{width}" height="{height}" rx="8" fill="{PAPER}"/>"#
    );
    for y in 0..24 {
        let stretches: Vec<_> = frames
            .chunk_by(|a, b| a.1[y] == b.1[y])
            .map(|stretch| (stretch[0].0 / length, &stretch[0].1[y]))
            .collect();
        for (at, (from, drawn)) in
            stretches.iter().enumerate().filter(|(_, stretch)| !stretch.1.is_empty())
        {
            // Where nothing animates, the last frame stands.
            let (to, opacity) = stretches.get(at + 1).map_or((1.0, 1), |next| (next.0, 0));
            svg += &format!(
                "\n<g opacity=\"{opacity}\"><animate attributeName=\"opacity\" values=\"0;1;0\" keyTimes=\"0;{from:.4};{to:.4}\" calcMode=\"discrete\" dur=\"{length:.1}s\" repeatCount=\"indefinite\"/>{drawn}</g>"
            );
        }
    }
    svg + "\n</svg>\n"
}

fn main() -> Result<(), Box<dyn Error>> {
    let (home, pty) = (
        tempfile::tempdir()?,
        native_pty_system().openpty(PtySize { rows: 24, cols: 80, ..PtySize::default() })?,
    );
    let mut command = CommandBuilder::new(format!("{ROOT}/target/release/farkle"));
    command.args(GAME.split(' '));
    command.env_clear();
    command.cwd(home.path());
    command.env("HOME", home.path());
    command.env("LANG", "C.UTF-8");
    let (mut game, mut keyboard, mut output) = (
        pty.slave.spawn_command(command)?,
        pty.master.take_writer()?,
        pty.master.try_clone_reader()?,
    );
    let (sender, chunks) = mpsc::channel();
    std::thread::spawn(move || {
        let mut buffer = [0; 16384];
        while let Ok(read @ 1..) = output.read(&mut buffer) {
            _ = sender.send(buffer[..read].to_vec());
        }
    });

    let (mut terminal, mut frames) =
        (vt100::Parser::new(24.try_into()?, 80.try_into()?, 0), Vec::new());
    let start = Instant::now();
    loop {
        while let Ok(chunk) = chunks.recv_timeout(Duration::from_millis(900)) {
            terminal.process(&chunk);
            frames.push((
                start.elapsed().as_secs_f32(),
                (0..24).map(|y| row(terminal.screen(), y)).collect(),
            ));
        }
        let record = Record::parse(&std::fs::read(home.path().join("game"))?)?;
        if record.game().winner().is_some() {
            break;
        }
        // Ann takes every offer, stays when she may, and prays for all but her first throw.
        let now = record.game();
        let wishes = [
            (Move::Steal, "t"),
            (Move::Stay(now.all_that_score()), "s"),
            (Move::Roll(Dice::NONE), "r"),
        ];
        let key =
            wishes.into_iter().find(|wish| now.check(wish.0).is_ok()).map_or("i", |wish| wish.1);
        keyboard.write_all(key.as_bytes())?;
    }
    keyboard.write_all(b"q")?;
    game.wait()?;
    Ok(std::fs::write(
        format!("{ROOT}/docs/play.svg"),
        animation(&frames, start.elapsed().as_secs_f32() + 3.0),
    )?)
}
