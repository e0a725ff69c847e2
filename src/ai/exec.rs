//! A bot that is another program.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::Duration;

use super::protocol::{self, AnswerError};
use crate::files::io_reason;
use crate::rules::Move;
use crate::table::{Decision, Player, View};
use crate::text::{clean, shortened};

/// The most bytes in a bot's answer.
const MAX_ANSWER: u64 = 4096;
/// The most characters that are shown of what a bot said as it exited, and how long to wait for them.
const MAX_LAST_WORDS: usize = 120;
const LAST_WORDS_WAIT: Duration = Duration::from_millis(500);

/// Why a bot has to forfeit.
#[derive(Debug, thiserror::Error)]
enum BotFault {
    #[error("it could not start: {}", io_reason(.0))]
    NoStart(io::Error),
    #[error("it gave no answer in {} s", .0.as_secs_f32())]
    Timeout(Duration),
    /// `said` is the last line of the bot's standard error.
    #[error("it exited without answering{}{said}", if said.is_empty() { "" } else { ", saying: " })]
    Exited { said: String },
    #[error("it flooded its output: one line of at most {} KiB answers each question", MAX_ANSWER >> 10)]
    Flooded,
    #[error(transparent)]
    Answer(#[from] AnswerError),
}

/// A player that runs a command. The process starts at the first decision, and restarts after any fault.
pub(super) struct Exec {
    command: String,
    timeout: Duration,
    process: Option<Process>,
    fault: Option<BotFault>,
}

impl Exec {
    pub fn new(command: String, timeout: Duration) -> Self {
        Self { command, timeout, process: None, fault: None }
    }

    fn ask(&mut self, view: &View) -> Result<Decision, BotFault> {
        let process = match self.process.take() {
            Some(process) => process,
            None => Process::start(&self.command).map_err(BotFault::NoStart)?,
        };
        _ = process.questions.send(protocol::question(view));
        let line = match receive_within(&process.answers, self.timeout) {
            Ok(answer) => answer?,
            Err(RecvTimeoutError::Timeout) => {
                return Err(BotFault::Timeout(self.timeout));
            }
            Err(RecvTimeoutError::Disconnected) => {
                let said =
                    process.last_stderr_line.recv_timeout(LAST_WORDS_WAIT).unwrap_or_default();
                return Err(BotFault::Exited { said });
            }
        };
        let decision = protocol::answer(&line, view.game())?;
        view.check(decision).map_err(AnswerError::Illegal)?;
        self.process = Some(process);
        Ok(decision)
    }
}

/// Waits for an answer. Time in which this program was stopped, as by Ctrl-Z, counts as one tick at most.
fn receive_within<T>(answers: &Receiver<T>, mut left: Duration) -> Result<T, RecvTimeoutError> {
    const TICK: Duration = Duration::from_millis(100);
    while left > TICK {
        match answers.recv_timeout(TICK) {
            Err(RecvTimeoutError::Timeout) => left -= TICK,
            received => return received,
        }
    }
    answers.recv_timeout(left)
}

impl Player for Exec {
    fn decide(&mut self, view: &View) -> Decision {
        self.ask(view).unwrap_or_else(|fault| {
            self.fault = Some(fault);
            Move::Forfeit.into()
        })
    }

    fn complaint(&mut self) -> Option<String> {
        self.fault.take().map(|fault| fault.to_string())
    }
}

/// A running bot. Separate threads read and write its pipes, so that no bot can block the table.
struct Process {
    bot: Child,
    guard: Option<Child>,
    questions: Sender<String>,
    answers: Receiver<Result<Vec<u8>, BotFault>>,
    /// The last line of its standard error, once that has closed.
    last_stderr_line: Receiver<String>,
}

impl Process {
    fn start(command: &str) -> io::Result<Self> {
        let (mut shell, guard) = shell(command)?;
        let mut bot =
            shell.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn()?;
        let mut input = bot.stdin.take().ok_or(io::ErrorKind::BrokenPipe)?;
        let output = bot.stdout.take().ok_or(io::ErrorKind::BrokenPipe)?;
        let errors = bot.stderr.take().ok_or(io::ErrorKind::BrokenPipe)?;
        let (questions, asked) = mpsc::channel::<String>();
        let (answer, answers) = mpsc::channel();
        let (said, last_stderr_line) = mpsc::channel();
        thread::spawn(move || {
            let mut output = BufReader::new(output);
            for question in asked {
                // A bot that has stopped reading may still have said something worth reporting.
                _ = input.write_all(question.as_bytes());
                let Some(line) = read_line(&mut output) else { return };
                let flood =
                    line.len() as u64 > MAX_ANSWER || !output.buffer().trim_ascii().is_empty();
                _ = answer.send(if flood { Err(BotFault::Flooded) } else { Ok(line) });
            }
        });
        thread::spawn(move || {
            let mut errors = BufReader::new(errors);
            let last = std::iter::from_fn(|| read_line(&mut errors))
                .filter(|line| !line.trim_ascii().is_empty())
                .last()
                .unwrap_or_default();
            let words = clean(&String::from_utf8_lossy(&last));
            _ = said.send(shortened(&words, MAX_LAST_WORDS));
        });
        Ok(Self { bot, guard, questions, answers, last_stderr_line })
    }
}

fn read_line(reader: &mut impl BufRead) -> Option<Vec<u8>> {
    let mut line = Vec::new();
    let read = reader.take(MAX_ANSWER + 1).read_until(b'\n', &mut line).ok()?;
    (read > 0).then_some(line)
}

/// A shell for `command`, and a guard process in the same process group. The guard reads a pipe from this
/// program and kills the group when the pipe closes, so not even `kill -9` leaves a bot running.
#[cfg(unix)]
fn shell(command: &str) -> io::Result<(Command, Option<Child>)> {
    use std::os::unix::process::CommandExt;
    let mut guard = Command::new("/bin/sh");
    guard.args(["-c", "read line; kill -s KILL 0"]).process_group(0);
    let guard = guard.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null()).spawn()?;
    let mut shell = Command::new("/bin/sh");
    shell.args(["-c", command]).process_group(guard.id() as i32);
    Ok((shell, Some(guard)))
}

/// `cmd` has no escapes for quotes. With `/S` it removes the outer quotes, and leaves the rest as typed.
#[cfg(windows)]
fn shell(command: &str) -> io::Result<(Command, Option<Child>)> {
    use std::os::windows::process::CommandExt;
    let mut shell = Command::new("cmd");
    shell.raw_arg(format!("/S /C \"{command}\""));
    Ok((shell, None))
}

impl Drop for Process {
    fn drop(&mut self) {
        // `wait` closes the guard's stdin, which makes the guard kill the process group.
        if let Some(guard) = &mut self.guard {
            _ = guard.wait();
        }
        // Killing `cmd` would leave the bot that it started running.
        if cfg!(windows) && matches!(self.bot.try_wait(), Ok(None)) {
            _ = Command::new("taskkill")
                .args(["/F", "/T", "/PID", &self.bot.id().to_string()])
                .output();
        }
        _ = self.bot.kill();
        _ = self.bot.wait();
    }
}
