//! Plays the real game in a pseudo-terminal, and draws what it showed as `docs/play.svg`.
//!
//! `cargo build --release && cargo run --example recording`

use std::collections::BTreeMap;
use std::error::Error;
use std::io::{Read, Write};
use std::sync::mpsc;
use std::time::{Duration, Instant};

use farkle::record::Record;
use farkle::rules::Move;
use portable_pty::{CommandBuilder, PtySize, native_pty_system};

const ROOT: &str = env!("CARGO_MANIFEST_DIR");
const WINDOW: (u16, u16) = (80, 24);
const CELL: (usize, usize) = (9, 18);
const INK: &str = "#dcdcdc";
const PAPER: &str = "#15171a";
const AGAINST_TODD: &str = "--player Ann --ai todd --seed 352 --scores 7200 6850";
const WITH_THE_GODS: &str = "--player Ann --ai todd --gods --seed 66 --scores 3400 2950";
const SCOREPAD: &str = "--scorepad --player Gran --player Ann --player Bo --scores 4200 3850 5100";
/// How long the screen is still before the next key, and for how many seconds a scene's last frame stands.
const BEFORE_A_KEY: Duration = Duration::from_millis(1100);
const AFTER_A_SCENE: f32 = 1.5;

/// When a frame was shown, in seconds, and each of its rows as SVG.
type Frame = (f32, Vec<String>);

fn colour(colour: vt100::Color, usual: &str) -> String {
    let vt100::Color::Idx(index @ 16..) = colour else { return usual.into() };
    let level = |step: u8| if step == 0 { 0 } else { 55 + 40 * step };
    let [red, green, blue] = if index >= 232 {
        [8 + 10 * (index - 232); 3]
    } else {
        [36, 6, 1].map(|place| level((index - 16) / place % 6))
    };
    format!("#{red:02x}{green:02x}{blue:02x}")
}

/// One row of the screen. Backgrounds and blocks are shapes, and each letter is placed by itself,
/// so the picture holds together in any font.
fn row(screen: &vt100::Screen, y: u16) -> String {
    let mut shapes = BTreeMap::<(bool, String), String>::new();
    let mut words = BTreeMap::<(String, bool), (Vec<String>, String)>::new();
    let cells: Vec<&vt100::Cell> = (0..WINDOW.0).filter_map(|x| screen.cell(y, x)).collect();
    let inks = |cell: &vt100::Cell| {
        let ink = colour(cell.fgcolor(), INK);
        let paper = colour(cell.bgcolor(), PAPER);
        if cell.inverse() { (paper, ink) } else { (ink, paper) }
    };
    let top = usize::from(y) * CELL.1;
    let mut x = 0;
    let block = |x: usize, cells: usize, down: usize, high: usize| {
        format!("M{} {}h{}v{high}H{0}z", x * CELL.0, top + down, cells * CELL.0)
    };
    for run in cells.chunk_by(|a, b| inks(a).1 == inks(b).1) {
        *shapes.entry((false, inks(run[0]).1)).or_default() += &block(x, run.len(), 0, CELL.1);
        x += run.len();
    }
    for (x, cell) in cells.iter().enumerate() {
        let (down, high) = match cell.contents() {
            "" | " " => continue,
            "█" => (0, CELL.1),
            "▀" => (0, CELL.1 / 2),
            "▄" => (CELL.1 / 2, CELL.1 / 2),
            "━" | "═" => (CELL.1 / 2 - 1, 3),
            mark => {
                let (places, marks) = words.entry((inks(cell).0, cell.bold())).or_default();
                places.push((x * CELL.0).to_string());
                *marks += &mark.replace('&', "&amp;").replace('<', "&lt;");
                continue;
            }
        };
        *shapes.entry((true, inks(cell).0)).or_default() += &block(x, 1, down, high);
    }
    let shapes = shapes
        .iter()
        .filter(|((_, ink), _)| ink != PAPER)
        .map(|((_, ink), path)| format!(r#"<path fill="{ink}" d="{path}"/>"#));
    let words = words.iter().map(|((ink, bold), (places, marks))| {
        let weight = if *bold { r#" font-weight="bold""# } else { "" };
        format!(
            r#"<text x="{}" y="{}" fill="{ink}"{weight}>{marks}</text>"#,
            places.join(" "),
            top + 14
        )
    });
    shapes.chain(words).collect()
}

/// Each look that a row ever has is drawn once, and shown for the stretches in which it had it.
fn animation(frames: &[Frame], length: f32) -> String {
    let width = usize::from(WINDOW.0) * CELL.0 + 20;
    let height = usize::from(WINDOW.1) * CELL.1 + 20;
    let mut svg = format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="-10 -10 {width} {height}" width="{width}" shape-rendering="crispEdges" font-family="DejaVu Sans Mono,Menlo,Consolas,monospace" font-size="15"><rect x="-10" y="-10" width="{width}" height="{height}" fill="{PAPER}"/>"#
    );
    for y in 0..usize::from(WINDOW.1) {
        let stretches: Vec<_> = frames
            .chunk_by(|a, b| a.1[y] == b.1[y])
            .map(|stretch| (stretch[0].0 / length, &stretch[0].1[y]))
            .collect();
        let mut looks = BTreeMap::<&String, (String, String)>::new();
        for (at, (from, drawn)) in
            stretches.iter().enumerate().filter(|(_, stretch)| !stretch.1.is_empty())
        {
            let (times, values) = looks.entry(drawn).or_default();
            *times +=
                &format!(";{from:.4};{:.4}", stretches.get(at + 1).map_or(1.0, |next| next.0));
            *values += ";1;0";
        }
        for (drawn, (times, values)) in looks {
            // Where nothing animates, the last frame stands.
            let opacity = u8::from(stretches.last().is_some_and(|last| last.1 == drawn));
            svg += &format!(
                "\n<g opacity=\"{opacity}\"><animate attributeName=\"opacity\" values=\"0{values}\" keyTimes=\"0{times}\" calcMode=\"discrete\" dur=\"{length:.1}s\" repeatCount=\"indefinite\"/>{drawn}</g>"
            );
        }
    }
    svg + "\n</svg>\n"
}

/// Adds a game to the frames. Whenever the screen is still, `next_keys` is given its text and the record, and
/// says what to type. `None` ends the scene.
fn scene(
    frames: &mut Vec<Frame>,
    flags: &str,
    mut next_keys: impl FnMut(&str, &Record) -> Option<&'static str>,
) -> Result<(), Box<dyn Error>> {
    let size = PtySize { rows: WINDOW.1, cols: WINDOW.0, ..PtySize::default() };
    let home = tempfile::tempdir()?;
    let pty = native_pty_system().openpty(size)?;
    let mut command = CommandBuilder::new(format!("{ROOT}/target/release/farkle"));
    command.args(flags.split(' '));
    command.args(["--theme", "dark", "--record", "game"]);
    command.env_clear();
    command.cwd(home.path());
    command.env("HOME", home.path());
    command.env("LANG", "C.UTF-8");
    let mut game = pty.slave.spawn_command(command)?;
    let mut keyboard = pty.master.take_writer()?;
    let mut output = pty.master.try_clone_reader()?;
    let (sender, chunks) = mpsc::channel();
    std::thread::spawn(move || {
        let mut buffer = [0; 16384];
        while let Ok(read @ 1..) = output.read(&mut buffer) {
            _ = sender.send(buffer[..read].to_vec());
        }
    });

    let mut terminal = vt100::Parser::new(WINDOW.1.try_into()?, WINDOW.0.try_into()?, 0);
    let earlier = frames.last().map_or(0.0, |(time, _)| time + AFTER_A_SCENE);
    let start = Instant::now();
    loop {
        while let Ok(chunk) = chunks.recv_timeout(BEFORE_A_KEY) {
            terminal.process(&chunk);
            let rows = (0..WINDOW.1).map(|y| row(terminal.screen(), y)).collect();
            frames.push((earlier + start.elapsed().as_secs_f32(), rows));
        }
        let record = Record::parse(&std::fs::read(home.path().join("game"))?)?;
        let Some(keys) = next_keys(&terminal.screen().contents(), &record) else { break };
        keyboard.write_all(keys.as_bytes())?;
    }
    keyboard.write_all(b"q")?;
    game.wait()?;
    Ok(())
}

/// Ann takes every offer, and stays when she may, unless she has hot dice and no win yet.
fn play_to_the_end(screen: &str, record: &Record) -> Option<&'static str> {
    let game = record.game();
    let keep = game.all_that_score();
    let is_content = game.thrown() != Some(keep) || game.stay_wins(keep);
    if screen.contains("a rematch") {
        None
    } else if !screen.contains("Ann's turn") {
        Some("")
    } else if game.offer().is_some() {
        Some("t")
    } else if is_content && game.check(Move::Stay(keep)).is_ok() {
        Some("s")
    } else {
        Some("r")
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut frames = Vec::new();
    scene(&mut frames, AGAINST_TODD, play_to_the_end)?;
    let mut rolls = ["r", "r"].into_iter();
    scene(&mut frames, WITH_THE_GODS, |_, _| rolls.next())?;
    let mut entries = ["550", "\r", "500+200", "\r", "0\r"].into_iter();
    scene(&mut frames, SCOREPAD, |_, _| entries.next())?;

    // The picture opens on the first frame, and not on the blank before it.
    frames[0].0 = 0.0;
    let length = frames[frames.len() - 1].0 + 2.0 * AFTER_A_SCENE;
    Ok(std::fs::write(format!("{ROOT}/docs/play.svg"), animation(&frames, length))?)
}
