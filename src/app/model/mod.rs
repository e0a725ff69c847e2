//! The screens that are no pages, as a front end is given them.

pub(super) mod awaited;
pub(super) mod choosing;
pub(super) mod draft;
pub(super) mod replay;
pub(super) mod scorepad;
pub(super) mod table;
