//! A guest's own thread, and the terminal that it writes to.

use std::io::{self, Write};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::task::{Context, Poll, Waker};

use russh::ChannelWriteHalf;
use russh::server::Msg;
use tokio::runtime::Handle;

use super::admission;
use super::link::Link;
use crate::app::{Context as AppContext, Next};
use crate::host::screens::visitor::Visitor;
use crate::ui::tui::LARGEST;
use crate::ui::visit::{Display, Visit};

/// A guest's terminal, written to from their own thread. Only that thread ever waits for them.
#[derive(Clone)]
pub(in crate::host) struct Output {
    pub half: Arc<ChannelWriteHalf<Msg>>,
    pub runtime: Handle,
    pub link: Arc<Link>,
    /// Whether to send each line feed as CR LF, which a client with a pty needs because it is in raw mode.
    pub crlf: bool,
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let data = if self.crlf { crate::ui::console::with_returns(bytes) } else { bytes.to_vec() };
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
        let result = result.recv_timeout(self.link.limits().stall);
        if result.is_err() {
            task.abort();
        }
        result.ok()
    }
}

/// The body of a guest's thread.
pub(in crate::host) fn serve(visit: Visit, mut out: Output, entry: admission::Entrant) {
    let link = out.link.clone();
    let registry = &link.ticket.admission.registry;
    let _registered = registry.register(visit.console.waker());
    link.log("connected");
    if let Display::Window((columns, rows)) = visit.display
        && (columns > LARGEST.width || rows > LARGEST.height)
    {
        _ = out.write_all(format!("The table uses at most {LARGEST} of your window.\n").as_bytes());
    }
    let code = if let admission::Entrant::Returning(code) = entry { Some(code) } else { None };
    let first = |context: &mut AppContext| {
        Ok(Next::open(Visitor::new(registry, Some(link.liveness.clone()), code, context)))
    };
    let goodbye = catch_unwind(AssertUnwindSafe(|| visit.run(first).0.join("\n")))
        .unwrap_or_else(|_| "Farkle has failed. Any seat is kept: connect again.".into());
    _ = out.write_all(format!("{goodbye}\n").as_bytes());
    let half = out.half.clone();
    let ending = link.clone();
    out.run_with_timeout(async move {
        _ = half.exit_status(0).await;
        _ = half.eof().await;
        _ = half.close().await;
        ending.cut_soon();
    });
    link.log("disconnected");
}
