//! Running slow work in the background, so that it does not hold up a frame.

use std::sync::{Arc, OnceLock};

use super::Waker;

/// A value being worked out on a thread of its own, which wakes a console when it is done.
pub(crate) struct Job<T>(Arc<OnceLock<T>>);

impl<T: Send + Sync + 'static> Job<T> {
    pub fn start(waker: Waker, work: impl FnOnce() -> T + Send + 'static) -> Self {
        let result = Arc::new(OnceLock::new());
        let job = Self(result.clone());
        std::thread::spawn(move || {
            result.get_or_init(work);
            waker.wake();
        });
        job
    }

    pub fn result(&self) -> Option<&T> {
        self.0.get()
    }
}
