//! A guest's connection: who is let in, SSH's requests, and the bytes to and from their thread.

pub(super) mod admission;
mod budget;
mod handler;
mod link;
pub(super) mod listener;
mod remote;
