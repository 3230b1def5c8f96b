//! The `ddpg-arm` program: the command line, or on wasm the module that the page loads.

#[cfg(not(target_arch = "wasm32"))]
mod cli;

#[cfg(not(target_arch = "wasm32"))]
fn main() -> std::process::ExitCode {
    cli::main()
}

#[cfg(target_arch = "wasm32")]
fn main() {
    // Naming the library links in its exports.
    use ddpg_arm as _;
}
