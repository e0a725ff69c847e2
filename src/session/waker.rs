//! Telling one person's front end, from any thread, that something has changed.

use std::sync::Arc;

pub(crate) trait Wake: Send + Sync {
    fn wake(&self);
    /// Ends whatever the front end is waiting for, as if its person had gone.
    fn dismiss(&self);
}

/// Its clones all stand for one person.
#[derive(Clone)]
pub(crate) struct Waker(Arc<dyn Wake>);

struct Nobody;

impl Wake for Nobody {
    fn wake(&self) {}
    fn dismiss(&self) {}
}

impl Waker {
    pub fn new(target: Arc<dyn Wake>) -> Self {
        Self(target)
    }

    /// A waker that wakes nothing, for someone whose front end is not open yet.
    pub fn nobody() -> Self {
        Self(Arc::new(Nobody))
    }

    pub fn wake(&self) {
        self.0.wake();
    }

    pub fn dismiss(&self) {
        self.0.dismiss();
    }

    pub fn is(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}
