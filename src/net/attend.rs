//! A guest's own thread, and the terminal that it writes to.

use super::door::Entry;
use super::visit;
use super::wire::{Link, STALL};
use crate::console::{Console, Keys};
use crate::fallback::Fallback;
use crate::plain::Plain;
use crate::session::Front;
use crate::tui::{LARGEST, Look, Tui};
use russh::ChannelWriteHalf;
use russh::server::Msg;
use std::io::{self, Write};
use std::sync::Arc;
use std::time::Duration;
use tokio::runtime::Handle;

/// A guest's terminal, written to from their own thread. Only that thread ever waits for them.
#[derive(Clone)]
pub(super) struct Output {
    pub half: Arc<ChannelWriteHalf<Msg>>,
    pub runtime: Handle,
    pub link: Arc<Link>,
    /// A client with a pty is in raw mode.
    pub crlf: bool,
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let data = if self.crlf { crate::console::with_returns(bytes) } else { bytes.to_vec() };
        let half = self.half.clone();
        match self.within(STALL, async move { half.data_bytes(data).await }) {
            Some(Ok(())) => return Ok(bytes.len()),
            Some(Err(_)) => {}
            None => self.link.log("dropped for not reading"),
        }
        self.link.cut();
        Err(io::ErrorKind::BrokenPipe.into())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Output {
    /// Runs some work on the runtime, and waits for it. `None` if it takes too long, or the server stops.
    fn within<T: Send + 'static>(
        &self,
        time: Duration,
        work: impl Future<Output = T> + Send + 'static,
    ) -> Option<T> {
        let (done, result) = std::sync::mpsc::channel();
        let task = self.runtime.spawn(async move { done.send(work.await).is_ok() });
        result.recv_timeout(time).inspect_err(|_| task.abort()).ok()
    }
}

/// A guest's thread.
pub(super) fn attend(
    console: Console,
    mut out: Output,
    screen: Option<((u16, u16), Look)>,
    entry: Entry,
) {
    let (link, waker) = (out.link.clone(), console.waker());
    let club = &link.pass.door.club;
    link.log("connected");
    let mut front: Box<dyn Front> = match screen {
        Some(((columns, rows), look)) => {
            let large = (columns > LARGEST.0 || rows > LARGEST.1).then(|| {
                format!("The table uses at most {}x{} of your window.\n", LARGEST.0, LARGEST.1)
            });
            _ = out.write_all(large.unwrap_or_default().as_bytes());
            Box::new(Fallback::new(Tui::new(console, (columns, rows), look)))
        }
        None => Box::new(Plain::new(console, Keys::default(), Default::default(), out.crlf)),
    };
    let goodbye = visit::as_guest(
        club,
        &mut *front,
        if let Entry::Seat(print) = entry { Some(print) } else { None },
    );
    drop(front);
    _ = out.write_all(format!("{goodbye}\n").as_bytes());
    let (half, ending) = (out.half.clone(), Arc::downgrade(&link));
    out.within(
        STALL,
        async move { (half.exit_status(0).await, half.eof().await, half.close().await) },
    );
    // A client hangs up once its session has closed. One that does not is helped along.
    out.runtime.spawn(async move {
        tokio::time::sleep(Duration::from_secs(2)).await;
        ending.upgrade().inspect(|link| link.cut());
    });
    link.log("disconnected");
    club.track(&waker, None);
}
