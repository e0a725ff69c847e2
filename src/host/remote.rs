//! A guest's own thread, and the terminal that it writes to.

use std::io::{self, Write};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::task::{Context, Poll, Waker};

use russh::ChannelWriteHalf;
use russh::server::Msg;
use tokio::runtime::Handle;

use super::admission::Visit;
use super::link::Link;
use super::visitor;
use crate::app::BlockingFrontEnd;
use crate::console::{Console, Keys};
use crate::fallback::Fallback;
use crate::plain::Plain;
use crate::tui::{Appearance, LARGEST, Tui};

/// A guest's terminal, written to from their own thread. Only that thread ever waits for them.
#[derive(Clone)]
pub(super) struct Output {
    pub half: Arc<ChannelWriteHalf<Msg>>,
    pub runtime: Handle,
    pub link: Arc<Link>,
    /// Whether to send each line feed as CR LF, which a client with a pty needs because it is in raw mode.
    pub crlf: bool,
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let data = if self.crlf { crate::console::with_returns(bytes) } else { bytes.to_vec() };
        let half = self.half.clone();
        match self.run_with_timeout(async move { half.data_bytes(data).await }) {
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
    fn run_with_timeout<T: Send + 'static>(
        &self,
        work: impl Future<Output = T> + Send + 'static,
    ) -> Option<T> {
        // Poll once on this thread first. There is nearly always room to send, so no task need be spawned.
        let mut work = Box::pin(work);
        let _runtime = self.runtime.enter();
        if let Poll::Ready(done) = work.as_mut().poll(&mut Context::from_waker(Waker::noop())) {
            return Some(done);
        }
        let (done, result) = std::sync::mpsc::channel();
        let task = self.runtime.spawn(async move { done.send(work.await).is_ok() });
        result.recv_timeout(self.link.limits().stall).inspect_err(|_| task.abort()).ok()
    }
}

/// The body of a guest's thread. `screen` has the size and appearance of the full screen, or is `None` for
/// the line mode.
pub(super) fn serve(
    console: Console,
    mut out: Output,
    screen: Option<((u16, u16), Appearance)>,
    entry: Visit,
) {
    let link = out.link.clone();
    let registry = &link.ticket.admission.registry;
    let _registered = registry.register(console.waker());
    link.log("connected");
    let mut front: Box<dyn BlockingFrontEnd> = match screen {
        Some(((columns, rows), look)) => {
            let large = (columns > LARGEST.0 || rows > LARGEST.1).then(|| {
                format!("The table uses at most {}x{} of your window.\n", LARGEST.0, LARGEST.1)
            });
            _ = out.write_all(large.unwrap_or_default().as_bytes());
            Box::new(Fallback::new(Tui::new(console, (columns, rows), look)))
        }
        None => Box::new(Plain::new(console, Keys::default(), Default::default(), out.crlf)),
    };
    let code = if let Visit::Returning(code) = entry { Some(code) } else { None };
    let visit = || visitor::visit(registry, &mut *front, Some(link.liveness.clone()), code);
    let goodbye = catch_unwind(AssertUnwindSafe(visit))
        .unwrap_or_else(|_| "Farkle has failed. Any seat is kept: connect again.".into());
    drop(front);
    _ = out.write_all(format!("{goodbye}\n").as_bytes());
    let (half, ending) = (out.half.clone(), link.clone());
    out.run_with_timeout(async move {
        _ = (half.exit_status(0).await, half.eof().await, half.close().await);
        ending.cut_soon();
    });
    link.log("disconnected");
}
