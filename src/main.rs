//! The `mdbtool` command. It uses only the public API of the library.

mod cli;

/// The usual allocator. Naming it spares each allocation a call.
#[global_allocator]
static ALLOCATOR: std::alloc::System = std::alloc::System;

fn main() -> std::process::ExitCode {
    cli::run()
}
