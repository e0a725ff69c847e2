//! A program in a pseudo-terminal, and what that terminal shows.

use std::io::{Read, Write};
use std::sync::{Arc, Condvar, Mutex};
use std::time::{Duration, Instant};

use portable_pty::{Child, CommandBuilder, MasterPty, PtySize};

use super::{FARKLE, Home, TIMEOUT, eventually, words};

/// What ratatui's backend sends after each frame.
pub const END_OF_FRAME: &str = "\x1b[59m\x1b[0m";

pub struct Seen {
    pub terminal: vt100::Parser,
    pub bytes: Vec<u8>,
}

/// Output, as it arrives on another thread.
#[derive(Clone)]
pub struct TerminalOutput(Arc<(Mutex<Seen>, Condvar)>);

impl TerminalOutput {
    pub fn new((columns, rows): (u16, u16)) -> Self {
        Self(Arc::new((
            Mutex::new(Seen {
                terminal: vt100::Parser::new(
                    rows.try_into().unwrap(),
                    columns.try_into().unwrap(),
                    0,
                ),
                bytes: Vec::new(),
            }),
            Condvar::new(),
        )))
    }

    pub fn feed(&self, bytes: &[u8]) {
        let mut seen = self.0.0.lock().unwrap();
        seen.terminal.process(bytes);
        seen.bytes.extend(bytes);
        self.0.1.notify_all();
    }

    pub fn follow(&self, mut reader: impl Read + Send + 'static) {
        let output = self.clone();
        std::thread::spawn(move || {
            let mut buffer = [0; 16384];
            while let Ok(read @ 1..) = reader.read(&mut buffer) {
                output.feed(&buffer[..read]);
            }
        });
    }

    pub fn look<T>(&self, look: impl FnOnce(&mut Seen) -> T) -> T {
        look(&mut self.0.0.lock().unwrap())
    }

    #[track_caller]
    pub fn until(&self, what: &str, holds: impl Fn(&Seen) -> bool) {
        let (seen, waited) = self
            .0
            .1
            .wait_timeout_while(self.0.0.lock().unwrap(), TIMEOUT, |seen| !holds(seen))
            .unwrap();
        let tail = String::from_utf8_lossy(&seen.bytes[seen.bytes.len().saturating_sub(600)..])
            .into_owned();
        let screen = seen.terminal.screen().contents();
        drop(seen);
        assert!(!waited.timed_out(), "never saw {what:?}:\n{screen}\n{tail:?}");
    }

    pub fn screen(&self) -> String {
        self.look(|seen| seen.terminal.screen().contents())
    }

    pub fn text(&self) -> String {
        self.look(|seen| String::from_utf8_lossy(&seen.bytes).into_owned())
    }

    /// Waits for words on the screen.
    #[track_caller]
    pub fn shows(&self, words: &str) {
        self.until(words, |seen| seen.terminal.screen().contents().contains(words));
    }

    /// The screen, once it shows some words and has stopped changing.
    #[track_caller]
    pub fn settled(&self, words: &str) -> String {
        const QUIET: Duration = Duration::from_millis(600);
        let deadline = Instant::now() + TIMEOUT;
        let mut bytes_before = None;
        loop {
            self.shows(words);
            let bytes = Some(self.look(|seen| seen.bytes.len()));
            if bytes == bytes_before {
                let rows: Vec<String> =
                    self.look(|seen| seen.terminal.screen().rows(0, 999).collect());
                return rows.iter().map(|row| row.trim_end()).collect::<Vec<_>>().join("\n");
            }
            assert!(Instant::now() < deadline, "never settled on {words:?}:\n{}", self.screen());
            bytes_before = bytes;
            std::thread::sleep(QUIET);
        }
    }

    /// The bytes of a click on the first place where some words are shown.
    #[track_caller]
    pub fn click_on(&self, words: &str) -> String {
        self.shows(words);
        let rows: Vec<String> = self.look(|seen| seen.terminal.screen().rows(0, 999).collect());
        let (row, column) = (1..)
            .zip(rows)
            .find_map(|(row, line)| Some((row, line.split_once(words)?.0.chars().count() + 1)))
            .unwrap();
        format!("\x1b[<0;{column};{row}M\x1b[<0;{column};{row}m")
    }

    /// Waits for words anywhere in the output, and gives the rest of their line.
    #[track_caller]
    pub fn hears(&self, words: &str) -> String {
        let rest =
            |text: &str| Some(text.split_once(words)?.1.split_once('\n')?.0.trim().to_owned());
        self.until(words, |seen| rest(&String::from_utf8_lossy(&seen.bytes)).is_some());
        rest(&self.text()).unwrap()
    }
}

/// Takes the same named pictures in each size of window, and gives each name's pictures together.
pub fn at_each_size(
    shoot: impl Fn((u16, u16)) -> Vec<(&'static str, String)> + Sync,
) -> Vec<(&'static str, String)> {
    const SIZES: [(u16, u16); 3] = [(40, 16), (80, 24), (120, 35)];
    let shoot = &shoot;
    let shots = std::thread::scope(|scope| {
        SIZES.map(|size| scope.spawn(move || shoot(size))).map(|thread| thread.join().unwrap())
    });
    let together = |at: usize| {
        let each = SIZES
            .iter()
            .zip(&shots)
            .map(|((columns, rows), shots)| format!("===== {columns}x{rows}\n{}\n", shots[at].1));
        (shots[0][at].0, each.collect())
    };
    (0..shots[0].len()).map(together).collect()
}

pub struct Pty {
    pub output: TerminalOutput,
    pub child: Box<dyn Child + Send + Sync>,
    master: Box<dyn MasterPty + Send>,
    keyboard: Box<dyn Write + Send>,
}

impl std::ops::Deref for Pty {
    type Target = TerminalOutput;

    fn deref(&self) -> &TerminalOutput {
        &self.output
    }
}

pub fn size((cols, rows): (u16, u16)) -> PtySize {
    PtySize { rows, cols, pixel_width: 0, pixel_height: 0 }
}

pub fn builder(home: &Home, program: &str, args: &[&str]) -> CommandBuilder {
    let mut command = CommandBuilder::new(program);
    command.args(args);
    command.env_clear();
    command.cwd(home.path(""));
    for (name, value) in home.environment() {
        command.env(name, value);
    }
    command
}

impl Pty {
    pub fn farkle(home: &Home, args: &str) -> Self {
        Self::spawn(builder(home, FARKLE, &words(args)), (80, 24))
    }

    pub fn spawn(command: CommandBuilder, window: (u16, u16)) -> Self {
        let pair = portable_pty::native_pty_system().openpty(size(window)).unwrap();
        let output = TerminalOutput::new(window);
        output.follow(pair.master.try_clone_reader().unwrap());
        let child = pair.slave.spawn_command(command).unwrap();
        Self { output, child, keyboard: pair.master.take_writer().unwrap(), master: pair.master }
    }

    pub fn send(&mut self, keys: &str) {
        self.keyboard.write_all(keys.as_bytes()).unwrap();
    }

    pub fn click(&mut self, words: &str) {
        self.send(&self.click_on(words));
    }

    pub fn resize(&self, window: (u16, u16)) {
        self.look(|seen| {
            seen.terminal.set_size(window.1.try_into().unwrap(), window.0.try_into().unwrap());
        });
        self.master.resize(size(window)).unwrap();
    }

    pub fn id(&self) -> u32 {
        self.child.process_id().unwrap()
    }

    /// The terminal's own settings, such as raw mode.
    pub fn modes(&self) -> String {
        format!("{:?}", self.master.get_termios().unwrap().local_flags)
    }

    #[track_caller]
    pub fn exit_code(&mut self) -> u32 {
        eventually("the program's exit", || self.child.try_wait().unwrap().is_some());
        self.child.wait().unwrap().exit_code()
    }

    /// Waits for the terminal to be as it was found.
    #[track_caller]
    pub fn is_restored(&self) {
        self.until("the terminal restored", |seen| {
            let screen = seen.terminal.screen();
            !screen.alternate_screen()
                && !screen.hide_cursor()
                && screen.mouse_protocol_mode() == vt100::MouseProtocolMode::None
        });
        eventually("cooked mode", || self.modes().contains("ICANON"));
    }
}

impl Drop for Pty {
    fn drop(&mut self) {
        if self.child.try_wait().unwrap().is_none() {
            super::signal(self.id(), "KILL");
            _ = self.child.wait();
        }
    }
}
