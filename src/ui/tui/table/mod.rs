//! The table: draws a live game, and turns keys into requests to it.

mod advice;
mod card;
mod chatting;
mod choices;
mod controls;
mod dice_on_table;
mod ending;
mod felt;
mod footer;
mod gods;
mod grid;
mod layout;
mod log;
mod overlay;
mod paint;
mod replay;
mod scorepad;
mod stage;
mod surround;
#[cfg(test)]
mod tests;
mod tray;
mod view;

pub(super) use chatting::Released;
pub(super) use replay::ReplayView;
pub(super) use view::TableView;
