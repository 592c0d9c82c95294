//! The system calls of process control, behind safe functions.

#[cfg_attr(target_os = "linux", path = "linux.rs")]
#[cfg_attr(target_os = "macos", path = "macos.rs")]
mod platform;
mod usage;
#[cfg(not(any(target_os = "linux", target_os = "macos")))]
compile_error!("the judge runs on Linux and macOS; on Windows, use WSL");

pub use platform::{
    adopt_orphans, has_lease, own_executable, own_share_bytes, sample, take_lease, widen_pipe,
};
pub use usage::{Pid, Usage};

use super::measures::{End, Limits, MIB};
use std::io;
use std::mem::MaybeUninit;
use std::os::fd::AsRawFd;
use std::os::unix::process::CommandExt;
use std::process::Command;
use std::time::Duration;

/// Gives `command` the limits that the kernel can enforce.
///
/// The hook also makes `std` use `fork`. With `vfork` the child's peak memory would start at
/// the supervisor's peak, its mapped code included.
pub fn set_limits(command: &mut Command, limits: &Limits) {
    let reserved = (limits.counts_reserved).then_some((libc::RLIMIT_DATA, limits.memory_bytes));
    let limits = [
        (
            libc::RLIMIT_STACK,
            limits.stack_bytes.unwrap_or(limits.memory_bytes),
        ),
        // A backstop for a named output file. It binds every file, so it is never small.
        (libc::RLIMIT_FSIZE, limits.output_bytes.max(256 * MIB) + 1),
        // Too small for any dump. Linux would ignore 0 where a program collects the dumps.
        (libc::RLIMIT_CORE, 1),
    ];
    let before_exec = move || {
        for (resource, wanted) in limits.into_iter().chain(reserved) {
            if let Some(mut limit) = limit_on(resource) {
                limit.rlim_cur = wanted.min(limit.rlim_max);
                // SAFETY: the pointer is to a live `rlimit`.
                unsafe { libc::setrlimit(resource, &limit) };
            }
        }
        platform::die_with_parent();
        Ok(())
    };
    // SAFETY: the hook only makes system calls; it neither allocates nor takes a lock.
    unsafe { command.pre_exec(before_exec) };
}

/// The hard limit on the stack, which only root can raise.
pub fn largest_stack_bytes() -> Option<u64> {
    limit_on(libc::RLIMIT_STACK).map(|limit| limit.rlim_max)
}

fn limit_on(resource: impl TryInto<i32>) -> Option<libc::rlimit> {
    let mut limit = libc::rlimit {
        rlim_cur: 0,
        rlim_max: 0,
    };
    // SAFETY: the pointer is to a live `rlimit`.
    (unsafe { libc::getrlimit(resource.try_into().ok()? as _, &mut limit) } == 0).then_some(limit)
}

pub fn user_id() -> u32 {
    // SAFETY: it takes no argument and cannot fail.
    unsafe { libc::geteuid() }
}

fn signal(target: Pid, signal: i32) {
    // SAFETY: no memory is involved. A target that has gone is an error that does no harm.
    unsafe { libc::kill(target, signal) };
}

/// Those of `signals` that should end this process. A hang-up that `nohup` has set aside is not one.
pub fn heeded(signals: &[i32]) -> Vec<i32> {
    let mut action = MaybeUninit::<libc::sigaction>::zeroed();
    // SAFETY: a null action only asks, and a zeroed `sigaction` is valid.
    let on_hang_up = unsafe {
        libc::sigaction(libc::SIGHUP, std::ptr::null(), action.as_mut_ptr());
        action.assume_init().sa_sigaction
    };
    let is_heeded = |&signal: &i32| signal != libc::SIGHUP || on_hang_up != libc::SIG_IGN;
    signals.iter().copied().filter(is_heeded).collect()
}

pub fn kill(pid: Pid) {
    signal(pid, libc::SIGKILL);
}

pub fn kill_group(leader: Pid) {
    signal(-leader, libc::SIGKILL);
}

/// Asks the child `pid` to end, and waits until it has.
pub fn end_and_wait(pid: u32) {
    signal(pid as Pid, libc::SIGTERM);
    let _ = reap(pid as Pid, 0);
}

/// The end and the usage of the child `pid`, if it has ended.
pub fn try_reap(pid: Pid) -> io::Result<Option<(End, Usage)>> {
    reap(pid, libc::WNOHANG)
}

/// Ends every child that is left, adopted ones too, and returns what they used.
pub fn reap_all() -> Usage {
    let mut total = Usage::default();
    // The loop ends on the error that says no child is left.
    while let Ok(ended) = reap(-1, libc::WNOHANG) {
        if let Some((_, usage)) = ended {
            total.add(usage);
        } else {
            platform::own_children().into_iter().for_each(kill);
            std::thread::sleep(Duration::from_micros(200));
        }
    }
    total
}

fn reap(pid: Pid, options: i32) -> io::Result<Option<(End, Usage)>> {
    let mut status = 0;
    let mut usage = MaybeUninit::<libc::rusage>::zeroed();
    // SAFETY: both pointers are to live values of the right types.
    match unsafe { libc::wait4(pid, &mut status, options, usage.as_mut_ptr()) } {
        -1 => return Err(io::Error::last_os_error()),
        0 => return Ok(None),
        _ => {}
    }
    // SAFETY: `rusage` holds only integers, so it was valid even when zeroed.
    let usage = unsafe { usage.assume_init() };
    let duration = |time: libc::timeval| {
        Duration::from_secs(time.tv_sec as u64) + Duration::from_micros(time.tv_usec as u64)
    };
    let usage = Usage {
        cpu: duration(usage.ru_utime) + duration(usage.ru_stime),
        memory_bytes: usage.ru_maxrss as u64 * platform::MAXRSS_UNIT,
    };
    let end = if libc::WIFSIGNALED(status) {
        End::Signalled(libc::WTERMSIG(status))
    } else {
        End::Exited(libc::WEXITSTATUS(status))
    };
    Ok(Some((end, usage)))
}

pub fn set_nonblocking(pipe: &impl AsRawFd) -> io::Result<()> {
    // SAFETY: no memory is involved, and `pipe` keeps the descriptor open.
    match unsafe { libc::fcntl(pipe.as_raw_fd(), libc::F_SETFL, libc::O_NONBLOCK) } {
        -1 => Err(io::Error::last_os_error()),
        _ => Ok(()),
    }
}

/// A descriptor to wait for.
#[repr(transparent)]
pub struct Interest(libc::pollfd);

impl Interest {
    pub fn read(file: &impl AsRawFd) -> Self {
        Self::new(file, libc::POLLIN)
    }

    pub fn write(file: &impl AsRawFd) -> Self {
        Self::new(file, libc::POLLOUT)
    }

    fn new(file: &impl AsRawFd, events: i16) -> Self {
        Self(libc::pollfd {
            fd: file.as_raw_fd(),
            events,
            revents: 0,
        })
    }

    pub fn is_ready(&self) -> bool {
        self.0.revents != 0
    }
}

/// Waits until one of `interests` is ready, a signal arrives or `timeout` has passed.
pub fn poll(interests: &mut [Interest], timeout: Option<Duration>) -> io::Result<()> {
    let milliseconds = timeout.map_or(-1, |time| time.as_micros().div_ceil(1000) as i32);
    let count = interests.len() as libc::nfds_t;
    // SAFETY: `Interest` has the layout of `pollfd`, and `count` is the slice's length.
    if unsafe { libc::poll(interests.as_mut_ptr().cast(), count, milliseconds) } == -1 {
        let error = io::Error::last_os_error();
        if error.kind() != io::ErrorKind::Interrupted {
            return Err(error);
        }
    }
    Ok(())
}
