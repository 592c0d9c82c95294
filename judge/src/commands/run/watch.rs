//! `judge run --watch`.
//!
//! Files are polled, because change notifications do not reach WSL from a Windows drive, nor
//! a container from many shared folders.

use super::{Args, session};
use crate::cases::Case;
use crate::commands::Status;
use crate::report::{self, DIM};
use crate::verdict::{CaseResult, Verdict};
use crate::workspace::{Problem, Solution, Workspace, settings};
use anstream::eprintln;
use anyhow::Result;
use std::collections::{BTreeMap, HashMap};
use std::os::unix::fs::MetadataExt;
use std::path::PathBuf;
use std::thread::sleep;
use std::time::{Duration, Instant};
use walkdir::{DirEntry, WalkDir};

const POLL_INTERVAL: Duration = Duration::from_millis(50);

/// Each file's length and the time of its last change, which no editor can set back.
type Snapshot = BTreeMap<PathBuf, (u64, i64, i64)>;

pub struct Watch {
    paths: Vec<PathBuf>,
    /// Watched too after a round that could not start, since any problem can stop Cargo.
    problems_folder: Option<PathBuf>,
    snapshot: Snapshot,
    next_poll: Instant,
    has_changed: bool,
    round: usize,
    /// For each solution and case, the last round in which it failed.
    failures: HashMap<(String, String), usize>,
}

/// Ends only on an interrupt, or if the first round cannot start.
pub fn run(args: &Args) -> Result<Status> {
    let mut watch = Watch {
        paths: Vec::new(),
        problems_folder: None,
        snapshot: Snapshot::new(),
        next_poll: Instant::now(),
        has_changed: false,
        round: 1,
        failures: HashMap::new(),
    };
    session::run(args, Some(&mut watch))?;
    loop {
        if !watch.is_outdated() {
            eprintln!("{DIM}Waiting for a save. Ctrl-C ends.{DIM:#}");
        }
        watch.wait_for_save();
        watch.round += 1;
        eprintln!("\n{DIM}Run {}{DIM:#}", watch.round);
        if let Err(error) = session::run(args, Some(&mut watch)) {
            report::print_error(&error);
            watch.paths.extend(watch.problems_folder.take());
            watch.snapshot = watch.scan();
        }
    }
}

impl Watch {
    /// Watches all that the round depends on. Call it before the build, so that no save is missed.
    pub fn follow(
        &mut self,
        args: &Args,
        workspace: Option<&Workspace>,
        chosen: &[(&Problem, &Solution)],
    ) {
        // Any word of an outside command may name its script.
        let commands = [&args.cmd, &args.rules.checker, &args.rules.interactor];
        let words = commands
            .into_iter()
            .flatten()
            .filter_map(|command| shlex::split(command));
        let mut paths: Vec<PathBuf> = words
            .flatten()
            .map(PathBuf::from)
            .filter(|word| word.is_file())
            .collect();
        // A file that is being rebuilt may be missing just now.
        paths.extend(self.paths.drain(..).filter(|path| !path.exists()));
        paths.extend(args.cases.cases.clone());
        for (problem, _) in chosen {
            let parts = ["src", "tools", "Cargo.toml", settings::FILE_NAME];
            paths.extend(parts.map(|part| problem.folder.join(part)));
            paths.push(problem.cases_folder.clone());
        }
        if let Some(workspace) = workspace {
            paths.push(workspace.root.join("Cargo.toml"));
            for package in &workspace.metadata.packages {
                let libraries = package
                    .dependencies
                    .iter()
                    .filter_map(|library| library.path.as_ref());
                paths.extend(
                    libraries.flat_map(|folder| {
                        ["src", "Cargo.toml"].map(|part| folder.join(part).into())
                    }),
                );
            }
            self.problems_folder = Some(workspace.root.join("problems"));
        }
        paths.sort();
        paths.dedup();
        self.paths = paths;
        self.snapshot = self.scan();
    }

    /// Whether a file has changed since the round began. It is cheap to ask often.
    pub fn is_outdated(&mut self) -> bool {
        let now = Instant::now();
        if !self.has_changed && now >= self.next_poll {
            self.has_changed = self.scan() != self.snapshot;
            // Thousands of cases must not keep a processor busy.
            self.next_poll = now + POLL_INTERVAL.max(now.elapsed() * 10);
        }
        self.has_changed
    }

    fn wait_for_save(&mut self) {
        while !self.is_outdated() {
            sleep(self.next_poll.saturating_duration_since(Instant::now()));
        }
        // Editors save in several steps, so let them finish.
        for _ in 0..20 {
            self.snapshot = self.scan();
            sleep(POLL_INTERVAL / 2);
            if self.scan() == self.snapshot {
                break;
            }
        }
        self.has_changed = false;
    }

    fn scan(&self) -> Snapshot {
        let walks = self.paths.iter().flat_map(|path| {
            let walk = WalkDir::new(path).follow_links(true).into_iter();
            walk.filter_entry(|entry| entry.depth() == 0 || !is_editor_file(entry))
        });
        let files = walks.flatten().filter_map(|entry| {
            let file = entry.metadata().ok().filter(|file| file.is_file())?;
            Some((
                entry.into_path(),
                (file.len(), file.ctime(), file.ctime_nsec()),
            ))
        });
        files.collect()
    }

    pub fn remember(&mut self, solution: &str, result: &CaseResult) {
        // A compile error says nothing about a case.
        if result.verdict().blames_solution() && result.verdict() != Verdict::CompileError {
            self.failures
                .insert((solution.to_owned(), result.case.clone()), self.round);
        }
    }

    /// The most recent failures come first. Otherwise the order stays.
    pub fn put_failures_first(&self, solution: &str, cases: &mut [Case]) {
        cases.sort_by_cached_key(|case| {
            std::cmp::Reverse(self.failures.get(&(solution.to_owned(), case.name.clone())))
        });
    }
}

/// Swap files and backups, which change while the user only types.
fn is_editor_file(entry: &DirEntry) -> bool {
    let name = entry.file_name().to_string_lossy();
    name.starts_with(['.', '#']) || name.ends_with('~')
}
