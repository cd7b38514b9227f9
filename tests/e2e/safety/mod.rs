//! What a user can count on when things go wrong: crashes, a full disk, other commands at work,
//! files past the limits, and submissions that are not what they seem.

mod cluster;
mod containment;
mod crashes;
#[cfg(target_os = "linux")]
mod full_disk;
mod jobs;
#[cfg(target_os = "linux")]
mod limits;
mod rivals;

/// The command, started by a shell script that gets it as `"$@"`. `shell` ends in `sh`.
#[cfg(target_os = "linux")]
fn through_script(
    shell: &[&str],
    script: &str,
    command: &std::process::Command,
) -> std::process::Command {
    let mut outer = std::process::Command::new(shell[0]);
    outer.args(&shell[1..]).args(["-c", script, "sh"]);
    outer.arg(command.get_program()).args(command.get_args());
    outer.current_dir(command.get_current_dir().unwrap());
    for (name, value) in command.get_envs() {
        match value {
            Some(value) => outer.env(name, value),
            None => outer.env_remove(name),
        };
    }
    outer
}
