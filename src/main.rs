//! The `playmoney` binary.

fn main() -> std::process::ExitCode {
    playmoney::main()
}
