//! The `dicesum` program.

fn main() -> std::process::ExitCode {
    dicesum::main()
}
