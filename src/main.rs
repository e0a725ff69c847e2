//! The `farkle` command.

fn main() -> std::process::ExitCode {
    farkle::main()
}
