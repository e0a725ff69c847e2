//! Fits `todd`'s estimate of who wins from a scorepad, and writes `assets/estimate.bin`.
//!
//! `cargo run --release --features internals --example fit`

const ROUNDS: u64 = 1000;

fn main() -> std::io::Result<()> {
    let weights = farkle::internals::fit(ROUNDS, |round, loss| {
        if round % 10 == 9 {
            eprintln!("round {} of {ROUNDS}: squared error {loss:.5}", round + 1);
        }
    });
    std::fs::write(concat!(env!("CARGO_MANIFEST_DIR"), "/assets/estimate.bin"), weights)
}
