//! The `acmotion` binary.

fn main() -> std::process::ExitCode {
    cli::main()
}
