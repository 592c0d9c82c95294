//! Watching processes through `libproc`. A process that leaves its group is not followed.

use super::usage::{Pid, Sample};
use std::io;
use std::mem::MaybeUninit;
use std::path::PathBuf;
use std::time::Duration;

/// `ru_maxrss` is in bytes.
pub const MAXRSS_UNIT: u64 = 1;

pub fn own_executable() -> io::Result<PathBuf> {
    std::env::current_exe()
}

/// macOS hands every orphan to `launchd`.
pub fn adopt_orphans() {}

/// macOS has no such request.
pub fn die_with_parent() {}

/// macOS sizes its pipes itself.
pub fn widen_pipe(_pipe: &impl std::os::fd::AsRawFd) {}

/// macOS grants leases only to entitled programs.
pub fn take_lease(_file: &impl std::os::fd::AsRawFd) -> bool {
    false
}

pub fn has_lease(_file: &impl std::os::fd::AsRawFd) -> bool {
    false
}

pub fn own_children() -> Vec<Pid> {
    list(libc::proc_listchildpids, std::process::id() as Pid)
}

/// Measures the group of `leader`.
pub fn sample(leader: Pid, _other: Option<Pid>) -> Sample {
    let mut sample = Sample {
        is_listening: true,
        ..Sample::default()
    };
    let mut members = list(libc::proc_listpgrppids, leader);
    if !members.contains(&leader) {
        members.push(leader);
    }
    for pid in members {
        let Some(usage) = usage(pid) else { continue };
        let own = usage.ri_user_time + usage.ri_system_time;
        sample.cpu += duration(own + usage.ri_child_user_time + usage.ri_child_system_time);
        sample.own_cpu.push((pid, duration(own)));
        sample.is_runnable |= is_runnable(pid);
        sample.resident_bytes.push((pid, usage.ri_resident_size));
    }
    sample
}

/// The memory that is charged to this process alone.
pub fn own_share_bytes(pid: Pid) -> Option<u64> {
    usage(pid).map(|usage| usage.ri_phys_footprint)
}

fn list(lister: unsafe extern "C" fn(Pid, *mut libc::c_void, i32) -> i32, key: Pid) -> Vec<Pid> {
    let mut pids: Vec<Pid> = vec![0; 1024];
    let size = size_of_val(pids.as_slice()) as i32;
    // SAFETY: both listers write at most `size` bytes of process ids.
    unsafe { lister(key, pids.as_mut_ptr().cast(), size) };
    pids.retain(|&pid| pid > 0);
    pids
}

fn usage(pid: Pid) -> Option<libc::rusage_info_v4> {
    let mut usage = MaybeUninit::<libc::rusage_info_v4>::zeroed();
    // SAFETY: the buffer is of the version asked for, and holds only integers.
    unsafe {
        let status = libc::proc_pid_rusage(pid, libc::RUSAGE_INFO_V4, usage.as_mut_ptr().cast());
        (status == 0).then(|| usage.assume_init())
    }
}

fn is_runnable(pid: Pid) -> bool {
    let mut task = MaybeUninit::<libc::proc_taskinfo>::zeroed();
    let size = size_of_val(&task) as i32;
    // SAFETY: the buffer has the size that is stated, and holds only integers.
    unsafe {
        libc::proc_pidinfo(
            pid,
            libc::PROC_PIDTASKINFO,
            0,
            task.as_mut_ptr().cast(),
            size,
        );
        task.assume_init().pti_numrunning > 0
    }
}

/// Converts Mach time, whose unit is not a nanosecond on Apple silicon.
#[allow(deprecated)] // `libc` points to a whole crate for this one call.
fn duration(ticks: u64) -> Duration {
    let mut unit = libc::mach_timebase_info { numer: 1, denom: 1 };
    // SAFETY: the pointer is to a live value of the right type.
    unsafe { libc::mach_timebase_info(&mut unit) };
    Duration::from_nanos(ticks) * unit.numer / unit.denom
}
