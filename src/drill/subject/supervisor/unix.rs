//! A command's tree of processes, on Unix.

use std::ffi::OsString;
use std::io;
use std::os::unix::process::CommandExt;
use std::process::Command;
use std::sync::mpsc::{Receiver, Sender};
use std::time::{Duration, Instant};

use rustix::io::Errno;
use rustix::process::{self, Pid, Signal, WaitOptions};

/// What has not died by then never will: it belongs to another user, or is stuck in the kernel.
const LONGEST_KILL: Duration = Duration::from_secs(5);

pub fn shell_words(line: &str) -> Vec<OsString> {
    vec!["sh".into(), "-c".into(), line.into()]
}

pub fn add_arguments(command: &mut Command, arguments: &[OsString]) {
    command.args(arguments);
}

/// Runs `command` until the channel has a message, and returns whether all of its tree then died.
pub fn run(
    mut command: Command,
    on_exit: fn(Option<i32>, i32),
    (order, kill_order): (Sender<()>, Receiver<()>),
) -> io::Result<bool> {
    // With no terminal, a command that asks for a password fails at once, where it would hang.
    process::setsid()?;
    // Orphans become our children, so no daemon can leave the tree.
    #[cfg(target_os = "linux")]
    process::set_child_subreaper(Some(process::getpid()))?;
    // A group of its own, so that a script's `kill 0` spares us.
    let leader = Pid::from_child(&command.process_group(0).spawn()?);

    let reaper = std::thread::Builder::new().spawn(move || {
        loop {
            match process::wait(WaitOptions::empty()) {
                Ok(Some((pid, status))) if pid == leader => {
                    on_exit(
                        status.exit_status(),
                        status.terminating_signal().unwrap_or(0),
                    );
                }
                Ok(_) | Err(Errno::INTR) => {}
                Err(_) => break,
            }
        }
        // Elsewhere, what the command left in the background is no child of ours, and may still run.
        cfg!(target_os = "linux").then(|| order.send(()));
    })?;
    kill_order.recv().ok();

    let started = Instant::now();
    loop {
        let tree = if reaper.is_finished() {
            Vec::new()
        } else {
            descendants()
        };
        #[cfg(not(target_os = "linux"))]
        process::kill_process_group(leader, Signal::KILL).ok();
        // Parents first, so that none can react to its child's death.
        for &pid in &tree {
            process::kill_process(pid, Signal::KILL).ok();
        }
        if reaper.is_finished() || started.elapsed() > LONGEST_KILL {
            return Ok(reaper.is_finished());
        }
        std::thread::sleep(Duration::from_millis(1).max(started.elapsed() / 8));
    }
}

/// Each after its parent.
fn descendants() -> Vec<Pid> {
    let (mut others, mut tree) = (parents(), vec![process::getpid().as_raw_pid()]);
    let mut next = 0;
    while let Some(&parent) = tree.get(next) {
        tree.extend(others.extract_if(.., |it| it.1 == parent).map(|it| it.0));
        next += 1;
    }
    tree.into_iter().skip(1).filter_map(Pid::from_raw).collect()
}

/// Each process of the machine, with its parent.
#[cfg(target_os = "linux")]
fn parents() -> Vec<(i32, i32)> {
    let of_entry = |entry: std::fs::DirEntry| {
        let pid = entry.file_name().to_str()?.parse().ok()?;
        let stat = std::fs::read(entry.path().join("stat")).ok()?;
        // The program's name comes first, in brackets, and may hold anything.
        let fields = str::from_utf8(stat.rsplit(|&it| it == b')').next()?).ok()?;
        Some((pid, fields.split_whitespace().nth(1)?.parse().ok()?))
    };
    let entries = std::fs::read_dir("/proc").into_iter().flatten().flatten();
    entries.filter_map(of_entry).collect()
}

#[cfg(not(target_os = "linux"))]
fn parents() -> Vec<(i32, i32)> {
    let ps = Command::new("ps")
        .args(["-A", "-o", "pid=", "-o", "ppid="])
        .stdout(std::process::Stdio::piped())
        .spawn();
    // The reaper takes its exit status.
    let listing = ps.ok().and_then(|it| io::read_to_string(it.stdout?).ok());
    let of_line = |line: &str| {
        let mut numbers = line.split_whitespace().map(str::parse);
        Some((numbers.next()?.ok()?, numbers.next()?.ok()?))
    };
    listing
        .unwrap_or_default()
        .lines()
        .filter_map(of_line)
        .collect()
}
