//! Plays a game with the library alone, and prints its record.
//!
//! `cargo run --no-default-features --example library`

use std::error::Error;

use farkle::ai::Kind;
use farkle::house;
use farkle::record::Record;
use farkle::rules::{Event, Game, Seat};
use farkle::table::{Seed, Table};

fn main() -> Result<(), Box<dyn Error>> {
    let rules = house::preset("classic").ok_or("no such preset")?.with_target(2000)?;
    let names = ["Ann", "Bo"];
    let mut players = [Kind::Steady.player(), Kind::Greedy.player()];

    let seed = Seed::from(42);
    let game = Game::new(rules.clone(), names.len())?.starting_with(Seat::SECOND)?;
    let mut table = Table::new(game, seed);
    let mut record = Record::begin(table.view(), &names)?.with_seed(seed);

    while let Some(played) = table.step(&mut players) {
        record.push(played.step)?;
        for event in played.events {
            match event {
                Event::Threw { seat, dice, .. } => {
                    println!("{} throws {dice}", names[seat]);
                    for combination in rules.combinations(dice) {
                        println!("  {} for {}", combination.name(), combination.points);
                    }
                }
                Event::Stayed { seat, pot, .. } => println!("{} banks {pot}", names[seat]),
                Event::Farkled { seat, .. } => println!("{} farkles", names[seat]),
                Event::Won { seat, score, .. } => println!("{} wins with {score}", names[seat]),
                // `Event` is non-exhaustive, so another crate needs this arm.
                _ => {}
            }
        }
    }

    print!("\n{record}");
    Ok(())
}
