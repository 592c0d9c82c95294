//! Watching processes through `/proc`.

use super::usage::{Pid, Sample};
use std::fs;
use std::io;
use std::os::fd::AsRawFd;
use std::path::PathBuf;
use std::time::Duration;

/// `ru_maxrss` is in KiB.
pub const MAXRSS_UNIT: u64 = 1024;
/// The unit of the times in `/proc/PID/stat`, which Linux fixes for user space.
const TICK: Duration = Duration::from_millis(10);
/// Parts of the names of the kernel's functions in which a thread waits to read. A kernel that
/// hides its names says `0`.
const WAITS_FOR_INPUT: [&str; 4] = ["pipe_read", "pipe_wait", "poll", "select"];

/// Still the running binary after Cargo has replaced the file.
pub fn own_executable() -> io::Result<PathBuf> {
    Ok("/proc/self/exe".into())
}

/// Makes orphans this process's children, so that none escapes by leaving its group.
pub fn adopt_orphans() {
    // SAFETY: this option takes one integer and involves no memory.
    unsafe { libc::prctl(libc::PR_SET_CHILD_SUBREAPER, 1 as libc::c_ulong) };
}

pub fn die_with_parent() {
    // SAFETY: this option takes one integer and involves no memory.
    unsafe { libc::prctl(libc::PR_SET_PDEATHSIG, libc::SIGKILL as libc::c_ulong) };
}

/// Lets `pipe` hold as much as Linux grants any user by default.
pub fn widen_pipe(pipe: &impl AsRawFd) {
    // SAFETY: no memory is involved, and `pipe` keeps the descriptor open.
    unsafe { libc::fcntl(pipe.as_raw_fd(), libc::F_SETPIPE_SZ, 1 << 20) };
}

/// Asks that whoever opens `file` be held back, and that this process then get `SIGIO`.
pub fn take_lease(file: &impl AsRawFd) -> bool {
    // SAFETY: no memory is involved, and `file` keeps the descriptor open.
    unsafe { libc::fcntl(file.as_raw_fd(), libc::F_SETLEASE, libc::F_WRLCK) };
    has_lease(file)
}

/// False from the moment that anyone tries to open `file`.
pub fn has_lease(file: &impl AsRawFd) -> bool {
    // SAFETY: no memory is involved, and `file` keeps the descriptor open.
    unsafe { libc::fcntl(file.as_raw_fd(), libc::F_GETLEASE) == libc::F_WRLCK }
}

pub fn own_children() -> Vec<Pid> {
    let pid = std::process::id() as Pid;
    children(pid, &threads(pid))
}

/// Measures every descendant of this process that is not in the group `other`.
pub fn sample(leader: Pid, other: Option<Pid>) -> Sample {
    let mut sample = Sample::default();
    let mut unseen = own_children();
    if !unseen.contains(&leader) {
        unseen.push(leader);
    }
    while let Some(pid) = unseen.pop() {
        let Some(stat) = Stat::read(pid).filter(|stat| Some(stat.group) != other) else {
            continue;
        };
        sample.cpu += stat.cpu;
        let status = read(pid, "status");
        let resident = kib_field(&status, "VmRSS:").unwrap_or(0);
        sample.resident_bytes.push((pid, resident));
        sample.stack_bytes = sample
            .stack_bytes
            .max(kib_field(&status, "VmStk:").unwrap_or(0));

        let threads = threads(pid);
        for &thread in &threads {
            let read = |file: &str| read(pid, &format!("task/{thread}/{file}"));
            let nanoseconds = read("schedstat")
                .split(' ')
                .next()
                .and_then(|time| time.parse().ok());
            sample
                .own_cpu
                .push((thread, Duration::from_nanos(nanoseconds.unwrap_or(0))));
            sample.is_runnable |= match thread == pid {
                true => stat.is_runnable,
                false => Stat::parse(&read("stat")).is_some_and(|stat| stat.is_runnable),
            };
            if other.is_some() && !sample.is_runnable {
                let place = read("wchan");
                sample.is_listening |=
                    place.len() <= 1 || WAITS_FOR_INPUT.iter().any(|name| place.contains(name));
            }
        }
        unseen.extend(children(pid, &threads));
    }
    sample
}

/// Resident memory, with each shared page divided among the processes that share it.
pub fn own_share_bytes(pid: Pid) -> Option<u64> {
    kib_field(&read(pid, "smaps_rollup"), "Pss:")
}

struct Stat {
    parent: Pid,
    group: Pid,
    is_runnable: bool,
    /// Its own time and that of the children it has reaped.
    cpu: Duration,
}

impl Stat {
    fn read(pid: Pid) -> Option<Self> {
        Self::parse(&read(pid, "stat"))
    }

    fn parse(text: &str) -> Option<Self> {
        // The name before the fields may hold spaces and brackets.
        let fields: Vec<&str> = text.rsplit_once(") ")?.1.split(' ').collect();
        let ticks = fields
            .get(11..15)?
            .iter()
            .map(|field| field.parse::<u32>().ok());
        Some(Self {
            parent: fields[1].parse().ok()?,
            group: fields[2].parse().ok()?,
            // To wait for a slow disk is no more the program's choice than to wait for a processor.
            is_runnable: matches!(fields[0], "R" | "D"),
            cpu: TICK * ticks.sum::<Option<u32>>()?,
        })
    }
}

fn threads(pid: Pid) -> Vec<Pid> {
    numbered_entries(&format!("/proc/{pid}/task"))
}

fn children(pid: Pid, threads: &[Pid]) -> Vec<Pid> {
    if fs::exists("/proc/thread-self/children").unwrap_or(false) {
        let lists = threads
            .iter()
            .map(|thread| read(pid, &format!("task/{thread}/children")));
        let lists: String = lists.collect();
        return lists.split_whitespace().flat_map(str::parse).collect();
    }
    // Some kernels are built without that file.
    let mut all = numbered_entries("/proc");
    all.retain(|&other| Stat::read(other).is_some_and(|stat| stat.parent == pid));
    all
}

fn numbered_entries(folder: &str) -> Vec<Pid> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    entries
        .filter_map(|entry| entry.file_name().to_str()?.parse().ok())
        .collect()
}

/// A process may end at any moment, so a file that cannot be read is empty.
fn read(pid: Pid, file: &str) -> String {
    let bytes = fs::read(format!("/proc/{pid}/{file}")).unwrap_or_default();
    String::from_utf8_lossy(&bytes).into_owned()
}

fn kib_field(text: &str, name: &str) -> Option<u64> {
    let value = text.lines().find_map(|line| line.strip_prefix(name))?;
    Some(value.split_whitespace().next()?.parse::<u64>().ok()? * 1024)
}
