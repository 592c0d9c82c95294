//! One running program: its process group, its measurements and its limits.

use super::measures::{End, Limits, Outcome, Stop};
use super::request::Job;
use super::sys::{self, Interest, Pid, Usage};
use anyhow::{Result, anyhow};
use std::collections::{HashMap, VecDeque};
use std::io::{ErrorKind, Read};
use std::os::unix::process::CommandExt;
use std::process::{ChildStderr, Stdio};
use std::time::{Duration, Instant};

pub struct Child {
    /// The id of the first process and of the group that it leads.
    pid: Pid,
    limits: Limits,
    started: Instant,
    stderr_pipe: Option<ChildStderr>,
    stderr: Excerpt,
    stop: Option<Stop>,
    ended: Option<(End, Duration)>,
    /// What the processes that have been reaped used.
    reaped: Usage,
    /// The most that the living ones were seen to use together.
    sampled: Usage,
    stack_bytes: u64,
    output_bytes: u64,
    /// The time of each thread when it was last seen. The system adds that of a child to its
    /// parent's only if the parent waits for it.
    seen_cpu: HashMap<Pid, Duration>,
    last_sample: Instant,
    /// How many samples running have found it with nothing to do.
    quiet_samples: u32,
    /// Wall time in which neither it nor its partner had anything to do.
    pub idle: Duration,
    /// Whether it waits for input.
    pub is_listening: bool,
    group_was_over_memory: bool,
}

impl Child {
    pub fn spawn(job: &Job, stdin: Stdio, stdout: Stdio) -> Result<Self> {
        let Job(program, limits) = job;
        let failure = |error: std::io::Error| {
            let path = program.executable();
            let hint = match error.kind() {
                ErrorKind::NotFound if path.is_file() => {
                    "; is its #! line right, with no carriage return?"
                }
                _ => "",
            };
            anyhow!("cannot run {path:?}: {error}{hint}")
        };
        let mut command = program.command();
        command.stdin(stdin).stdout(stdout).stderr(Stdio::piped());
        sys::set_limits(command.process_group(0), limits);
        let started = Instant::now();
        let mut process = command.spawn().map_err(failure)?;
        let stderr_pipe = process.stderr.take().expect("it was piped");
        sys::set_nonblocking(&stderr_pipe).map_err(failure)?;
        Ok(Self {
            pid: process.id() as Pid,
            limits: *limits,
            started,
            stderr_pipe: Some(stderr_pipe),
            stderr: Excerpt::new(8 << 10),
            stop: None,
            ended: None,
            reaped: Usage::default(),
            sampled: Usage::default(),
            stack_bytes: 0,
            output_bytes: 0,
            seen_cpu: HashMap::new(),
            last_sample: started,
            quiet_samples: 0,
            idle: Duration::ZERO,
            is_listening: false,
            group_was_over_memory: false,
        })
    }

    pub fn is_running(&self) -> bool {
        self.ended.is_none()
    }

    pub fn end(&self) -> Option<End> {
        self.ended.map(|(end, _)| end)
    }

    /// Why it has been told to stop, though it may not have ended yet.
    pub fn stop_reason(&self) -> Option<Stop> {
        self.stop
    }

    pub fn stderr_interest(&self) -> Option<Interest> {
        self.stderr_pipe.as_ref().map(Interest::read)
    }

    /// Takes in standard error and notices the first process's end, which ends its group.
    pub fn poll(&mut self) -> Result<()> {
        self.read_stderr();
        if self.is_running()
            && let Some((end, usage)) = sys::try_reap(self.pid)?
        {
            self.ended = Some((self.stop.map_or(end, End::Stopped), self.started.elapsed()));
            self.charge(usage);
            sys::kill_group(self.pid);
        }
        Ok(())
    }

    fn read_stderr(&mut self) {
        let Some(pipe) = &mut self.stderr_pipe else {
            return;
        };
        // A pipe holds this much, so one call after the group's end misses nothing.
        let mut bytes = Vec::new();
        match pipe.take(64 << 10).read_to_end(&mut bytes) {
            Ok(0) => self.stderr_pipe = None,
            _ => self.stderr.push(&bytes),
        }
    }

    pub fn charge(&mut self, usage: Usage) {
        self.reaped.add(usage);
    }

    pub fn set_output_bytes(&mut self, bytes: u64) {
        self.output_bytes = bytes;
    }

    /// It has done something, though no sample may have seen it run.
    pub fn note_activity(&mut self) {
        self.quiet_samples = 0;
    }

    /// Lets the program be idle for `time` more, whatever it has been so far.
    pub fn allow_idle(&mut self, time: Duration) {
        self.limits.idle = self.idle.saturating_add(time);
    }

    /// Samples the living processes and stops them if they are past a limit. The time that
    /// a `partner` works is not idle time.
    pub fn enforce_limits(&mut self, partner: Option<&Self>) {
        if !self.is_running() {
            return;
        }
        let sample = sys::sample(self.pid, partner.map(|partner| partner.pid));
        self.seen_cpu.extend(
            sample
                .own_cpu
                .iter()
                .filter(|thread| !thread.1.is_zero())
                .copied(),
        );
        let cpu = sample.cpu.max(self.seen_cpu.values().sum());
        self.sampled.cpu = self.sampled.cpu.max(cpu);
        // A background thread that wakes for a moment changes nothing.
        if !sample.is_runnable || self.quiet_samples == 0 {
            self.is_listening = sample.is_listening && !sample.is_runnable;
        }
        self.count_idle_time(sample.is_runnable, partner);
        self.stack_bytes = self.stack_bytes.max(sample.stack_bytes);

        // Between a vfork and its exec, two processes show the same memory. So the sum
        // counts only once it has been over the limit twice running.
        let limit = self.limits.memory_bytes;
        let together = sample.memory_together(limit, sys::own_share_bytes);
        let confirmed = std::mem::replace(&mut self.group_was_over_memory, together > limit);
        let memory = if confirmed { together } else { 0 }.max(sample.largest_memory());
        self.sampled.memory_bytes = self.sampled.memory_bytes.max(memory);

        if self.output_bytes > self.limits.output_bytes {
            self.stop(Stop::Output);
        } else if memory > limit {
            self.stop(Stop::Memory);
        } else if self.sampled.cpu > self.limits.cpu + self.limits.grace {
            self.stop(Stop::Cpu);
        } else if self.idle > self.limits.idle {
            self.stop(Stop::Idle);
        }
    }

    /// A sample can miss work that passes from one process to the next, so only the time between
    /// two quiet samples counts. A busy machine keeps a program runnable, and so never idle.
    fn count_idle_time(&mut self, is_runnable: bool, partner: Option<&Self>) {
        let since = std::mem::replace(&mut self.last_sample, Instant::now());
        self.quiet_samples = if is_runnable {
            0
        } else {
            self.quiet_samples + 1
        };
        let is_quiet = |child: &Self| child.quiet_samples >= 2 || !child.is_running();
        if is_quiet(self) && partner.is_none_or(is_quiet) {
            self.idle += self.last_sample - since;
        }
    }

    pub fn stop(&mut self, reason: Stop) {
        if self.is_running() && self.stop.is_none() {
            self.stop = Some(reason);
            sys::kill_group(self.pid);
            // It may have moved itself to another group.
            sys::kill(self.pid);
        }
    }

    /// # Panics
    ///
    /// If the program is still running.
    pub fn finish(mut self) -> Outcome {
        self.read_stderr();
        let (end, wall) = self.ended.expect("the program has ended");
        Outcome {
            end,
            cpu: self.reaped.cpu.max(self.sampled.cpu),
            wall,
            memory_bytes: self.reaped.memory_bytes.max(self.sampled.memory_bytes),
            stack_bytes: self.stack_bytes,
            output_bytes: self.output_bytes,
            stderr: self.stderr.text(),
        }
    }
}

impl Drop for Child {
    fn drop(&mut self) {
        self.stop(Stop::Moot);
    }
}

/// The start and the end of a stream of any length.
pub struct Excerpt {
    head: Vec<u8>,
    tail: VecDeque<u8>,
    each: usize,
    dropped: usize,
}

impl Excerpt {
    /// Keeps `each` bytes at either end.
    pub fn new(each: usize) -> Self {
        Self {
            head: Vec::new(),
            tail: VecDeque::new(),
            each,
            dropped: 0,
        }
    }

    pub fn push(&mut self, bytes: &[u8]) {
        let (head, rest) = bytes.split_at(bytes.len().min(self.each - self.head.len()));
        self.head.extend(head);
        self.tail.extend(rest);
        let excess = self.tail.len().saturating_sub(self.each);
        self.tail.drain(..excess);
        self.dropped += excess;
    }

    pub fn text(&self) -> String {
        let mut bytes = self.head.clone();
        if self.dropped > 0 {
            bytes.extend(format!("\n[{} bytes left out]\n", self.dropped).bytes());
        }
        bytes.extend(&self.tail);
        String::from_utf8_lossy(&bytes).into_owned()
    }
}
