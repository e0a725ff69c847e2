//! NetFarkle, on loopback. What needs no network, or a clock to move, is tested in `src/host`.

mod clients;
mod evening;
mod family;
mod guards;
mod screens;
mod seats;
mod state;

use crate::support::Home;
use crate::support::ssh::{Guest, Server, single_keys};

const SHORT: &str = "--headless --speed instant --target 2000";
/// A game that nobody wins by chance before a test is done with it.
const LONG: &str = "--headless --speed instant --target 1000000";

/// Ann and Bo at table 1, with the game begun and Ann to roll.
fn two_at_a_table(server: &Server) -> (Guest, Guest) {
    let ann = server.guest("Ann\nopen\n");
    ann.personal_code();
    let bo = server.guest("Bo\njoin 1\n");
    ann.hears("Bo sits down");
    ann.send("start\n");
    ann.hears("Ann: roll");
    bo.hears("Ann and Bo play");
    (ann, bo)
}
