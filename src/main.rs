//! The `kamni` command.

fn main() -> std::process::ExitCode {
    kamni::cli::run()
}
