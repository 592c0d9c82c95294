//! What processes are seen to use.

use std::time::Duration;

pub type Pid = libc::pid_t;

#[derive(Clone, Copy, Debug, Default)]
pub struct Usage {
    pub cpu: Duration,
    pub memory_bytes: u64,
}

impl Usage {
    /// Peaks need not have coincided, so only the larger counts.
    pub fn add(&mut self, other: Self) {
        self.cpu += other.cpu;
        self.memory_bytes = self.memory_bytes.max(other.memory_bytes);
    }
}

/// The living processes of one program at one moment.
#[derive(Default)]
pub struct Sample {
    pub cpu: Duration,
    /// The time of each thread alone, or of each process where the system tells no more.
    pub own_cpu: Vec<(Pid, Duration)>,
    /// Whether any of them is running, or would be if a processor were free.
    pub is_runnable: bool,
    /// Whether any of them waits for input. It is true where the system does not tell.
    pub is_listening: bool,
    pub stack_bytes: u64,
    pub resident_bytes: Vec<(Pid, u64)>,
}

impl Sample {
    pub fn largest_memory(&self) -> u64 {
        let sizes = self.resident_bytes.iter().map(|&(_, bytes)| bytes);
        sizes.max().unwrap_or(0)
    }

    /// The memory of all processes. Counting shared pages once is slow, so it is done only
    /// where the plain sum is over `limit`.
    pub fn memory_together(&self, limit: u64, own_share: fn(Pid) -> Option<u64>) -> u64 {
        let processes = &self.resident_bytes;
        let sum = processes.iter().map(|&(_, bytes)| bytes).sum();
        if sum <= limit || processes.len() == 1 {
            return sum;
        }
        let shares = processes.iter().map(|&(pid, _)| own_share(pid));
        shares.flatten().sum()
    }
}
