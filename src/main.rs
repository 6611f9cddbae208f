//! The `dicesum` program.

fn main() -> std::process::ExitCode {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    share_one_heap_under_a_limit();
    dicesum::main()
}

/// glibc reserves 64 MiB of addresses for each thread's heap, which soon uses up `ulimit -v`. Its one
/// safe switch is read as a program starts, so the program starts again.
#[cfg(all(target_os = "linux", target_env = "gnu"))]
fn share_one_heap_under_a_limit() {
    use std::os::unix::process::CommandExt;

    use rustix::process::{Resource, getrlimit};

    const HEAPS: &str = "MALLOC_ARENA_MAX";
    if getrlimit(Resource::As).current.is_some()
        && std::env::var_os(HEAPS).is_none()
        && let Ok(program) = std::env::current_exe()
    {
        let arguments = std::env::args_os().skip(1);
        let _ = std::process::Command::new(program)
            .args(arguments)
            .env(HEAPS, "1")
            .exec();
    }
}
