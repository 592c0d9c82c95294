//! `judge run --watch`.
//!
//! Files are polled, because change notifications do not reach WSL from a Windows drive, nor
//! a container from many shared folders.

use crate::cases::Case;
use crate::files::inspect::{self, Stamp};
use crate::judging::{CaseResult, Verdict};
use crate::plan::Draft;
use crate::sort;
use std::collections::HashMap;
use std::path::PathBuf;
use std::thread::sleep;
use std::time::{Duration, Instant};
use walkdir::{DirEntry, WalkDir};

const POLL_INTERVAL: Duration = Duration::from_millis(50);

type Snapshot = HashMap<PathBuf, Stamp>;

#[derive(Default)]
pub struct Watch {
    paths: Vec<PathBuf>,
    problems_folder: Option<PathBuf>,
    snapshot: Snapshot,
    next_poll: Option<Instant>,
    has_changed: bool,
    pub saves: usize,
    /// For each solution and case, after how many saves it last failed.
    failures: HashMap<(String, String), usize>,
}

impl Watch {
    /// Watches all that the round depends on. Call it before the build, so that no save is missed.
    pub fn follow(&mut self, drafts: &[Draft]) {
        let mut paths: Vec<PathBuf> = drafts.iter().flat_map(Draft::paths).collect();
        // A file that is being rebuilt may be missing just now.
        paths.extend(self.paths.drain(..).filter(|path| !path.exists()));
        if let Some(workspace) = drafts.iter().find_map(|draft| draft.workspace.as_ref()) {
            paths.push(workspace.root.join("Cargo.toml"));
            for package in &workspace.metadata.packages {
                let libraries = package
                    .dependencies
                    .iter()
                    .filter_map(|library| library.path.as_ref());
                paths.extend(
                    libraries
                        .flat_map(|folder| ["src", "Cargo.toml"].map(|part| folder.join(part))),
                );
            }
            self.problems_folder = Some(workspace.root.join("problems"));
        }
        self.paths = sort::distinct(paths);
        self.snapshot = self.scan();
    }

    /// For a round that could not start, since any problem can stop Cargo.
    pub fn follow_every_problem(&mut self) {
        self.paths.extend(self.problems_folder.take());
        self.snapshot = self.scan();
    }

    /// Whether a file has changed since the round began. It is cheap to ask often.
    pub fn is_outdated(&mut self) -> bool {
        let now = Instant::now();
        if !self.has_changed && Some(now) >= self.next_poll {
            self.has_changed = self.scan() != self.snapshot;
            // Thousands of cases must not keep a processor busy.
            self.next_poll = Some(now + POLL_INTERVAL.max(now.elapsed() * 10));
        }
        self.has_changed
    }

    pub fn wait_for_save(&mut self) {
        while !self.is_outdated() {
            sleep(
                self.next_poll
                    .map_or(Duration::ZERO, |due| due - Instant::now()),
            );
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
        self.saves += 1;
    }

    fn scan(&self) -> Snapshot {
        let walks = self.paths.iter().flat_map(|path| {
            let walk = WalkDir::new(path).follow_links(true).into_iter();
            walk.filter_entry(|entry| entry.depth() == 0 || !is_editor_file(entry))
        });
        let files = walks.flatten().filter_map(|entry| {
            let file = entry.metadata().ok().filter(|file| file.is_file())?;
            Some((entry.into_path(), inspect::stamp(&file)))
        });
        files.collect()
    }

    pub fn remember(&mut self, solution: &str, result: &CaseResult) {
        // A compile error says nothing about a case.
        if result.verdict().blames_solution() && result.verdict() != Verdict::CompileError {
            self.failures
                .insert((solution.to_owned(), result.case.clone()), self.saves);
        }
    }

    /// The most recent failures come first. Otherwise the order stays.
    pub fn put_failures_first(&self, solution: &str, cases: &mut [Case]) {
        sort::by_cached_key(cases, |case| {
            std::cmp::Reverse(self.failures.get(&(solution.to_owned(), case.name.clone())))
        });
    }
}

/// Swap files and backups, which change while the user only types.
fn is_editor_file(entry: &DirEntry) -> bool {
    let name = entry.file_name().to_string_lossy();
    name.starts_with(['.', '#']) || name.ends_with('~')
}
