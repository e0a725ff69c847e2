//! What a visitor sees of a server, from giving a name to the goodbye.

mod commands;
mod game_options_menu;
mod pages;
pub(super) mod table_handle;
pub(super) mod visitor;
