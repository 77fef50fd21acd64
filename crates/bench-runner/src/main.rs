//! The `kakutei` program.

fn main() -> std::process::ExitCode {
    bench_runner::main()
}
