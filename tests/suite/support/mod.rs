//! The real binary, with a home of its own.
#![allow(dead_code, reason = "the tests and each benchmark use different parts")]

#[cfg(all(target_os = "linux", target_env = "gnu"))]
pub mod disk;
pub mod measure;
#[cfg(unix)]
pub mod pty;
#[cfg(all(unix, feature = "net"))]
pub mod ssh;

use std::io::Write;
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use farkle::record::Record;

pub const FARKLE: &str = env!("CARGO_BIN_EXE_farkle");
/// How long to wait for anything. It only ends a test that would hang; nothing is timed by it.
pub const TIMEOUT: Duration = Duration::from_secs(60);
/// Commands that, repeated, play any game to its end: those that do not apply are refused.
pub const ANY_TURN: &str = "pass\nstay\nroll\n";

pub struct Home(tempfile::TempDir);

pub struct Ran {
    pub code: Option<i32>,
    pub out: String,
    pub err: String,
}

impl Ran {
    #[track_caller]
    pub fn says(&self, words: &[&str]) -> &Self {
        assert_eq!(self.code, Some(0), "{}", self.err);
        for words in words.iter() {
            assert!(self.out.contains(words), "no {words:?} in:\n{}", self.out);
        }
        self
    }

    #[track_caller]
    pub fn refuses(&self, words: &str) {
        assert!(
            matches!(self.code, Some(1 | 2)) && self.err.contains(words),
            "{:?}, and no {words:?} in:\n{}",
            self.code,
            self.err
        );
        assert!(self.out.is_empty() && !self.err.contains('\x1b'), "{}{}", self.out, self.err);
    }

    #[track_caller]
    pub fn json(&self) -> serde_json::Value {
        serde_json::from_str(&self.says(&[]).out).unwrap()
    }
}

/// Splits at spaces, except inside single quotes.
pub fn words(line: &str) -> Vec<&str> {
    let parts = line.split('\'').enumerate();
    parts
        .flat_map(
            |(at, part)| if at % 2 == 1 { vec![part] } else { part.split_whitespace().collect() },
        )
        .collect()
}

#[track_caller]
pub fn eventually(what: &str, mut holds: impl FnMut() -> bool) {
    let start = Instant::now();
    while !holds() {
        assert!(start.elapsed() < TIMEOUT, "never happened: {what}");
        std::thread::sleep(Duration::from_millis(5));
    }
}

impl Home {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), bytes).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap_or_default()
    }

    pub fn record(&self, name: &str) -> Record {
        Record::parse(self.read(name).as_bytes()).unwrap()
    }

    pub fn files(&self, folder: &str) -> Vec<PathBuf> {
        let mut files: Vec<_> = std::fs::read_dir(self.path(folder))
            .into_iter()
            .flatten()
            .map(|entry| entry.unwrap().path())
            .collect();
        files.sort();
        files
    }

    /// The path of the first saved game: a standing server's, or else the user's own.
    pub fn first_game(&self) -> String {
        let games =
            [self.files("data/farkle/host/games"), self.files("data/farkle/games")].concat();
        games[0].to_str().unwrap().to_owned()
    }

    pub fn environment(&self) -> Vec<(&'static str, std::ffi::OsString)> {
        let folders = [
            ("HOME", ""),
            ("XDG_DATA_HOME", "data"),
            ("XDG_CONFIG_HOME", "config"),
            ("XDG_CACHE_HOME", "cache"),
        ];
        let preloaded = Some(self.path("preload.so")).filter(|library| library.exists());
        let rest = [
            ("TERM", "xterm-256color".into()),
            ("LANG", "C.UTF-8".into()),
            ("PATH", std::env::var_os("PATH").unwrap()),
        ];
        folders
            .into_iter()
            .map(|(name, folder)| (name, self.path(folder).into()))
            .chain(rest)
            .chain(preloaded.map(|library| ("LD_PRELOAD", library.into())))
            .collect()
    }

    pub fn program(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command.env_clear().envs(self.environment()).current_dir(self.path(""));
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    pub fn command(&self, args: &str) -> Command {
        let mut command = self.program(FARKLE);
        command.args(words(args));
        command
    }

    pub fn run(&self, args: &str) -> Ran {
        self.type_in(args, "")
    }

    /// Plays some lines into the record `game`. Returns what was said, and the position at the end.
    pub fn play(&self, flags: &str, lines: &str) -> (Ran, serde_json::Value) {
        _ = std::fs::remove_file(self.path("game"));
        (self.type_in(&format!("{flags} --record game"), lines), self.position("game"))
    }

    pub fn position(&self, record: &str) -> serde_json::Value {
        self.run(&format!("replay '{record}' --json")).json()
    }

    pub fn type_in(&self, args: &str, input: &str) -> Ran {
        finish(&mut self.command(args), input)
    }
}

pub fn finish(command: &mut Command, input: &str) -> Ran {
    let mut child = command.spawn().unwrap();
    let mut stdin = child.stdin.take().unwrap();
    let input = input.to_owned();
    std::thread::spawn(move || stdin.write_all(input.as_bytes()));
    let output = child.wait_with_output().unwrap();
    let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    assert!(!err.contains("panicked"), "{err}");
    Ran { code: output.status.code(), out, err }
}

/// Signals a process that a test started.
pub fn signal(id: u32, name: &str) {
    assert!(
        Command::new("sh")
            .args(["-c", &format!("kill -s {name} {id}")])
            .status()
            .unwrap()
            .success()
    );
}
