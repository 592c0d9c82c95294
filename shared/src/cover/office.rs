//! Sharing a search among threads, and measuring its progress.
//!
//! A *task* is a node of the search tree, named by the options that lead to it. The first task
//! is the root. Every few thousand nodes a thread checks in, and if the queue is too short to
//! keep the others busy, it gives away untried branches from the top of its own tree.

use super::walk::{Effort, Explore, Visitor, Walk};
use std::ops::ControlFlow::{self, Break, Continue};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};

pub(super) const MAX_NODES_PER_CHECK_IN: u64 = 2048;

/// A task must be set up from the root, so branches are given away only a few at a time.
const MAX_GIFT: usize = 16;

/// Forks below this many hold too little of the tree to show in a report.
const FORKS_MEASURED: usize = 64;

/// How far a search has come. A question may take several searches, such as one for each
/// independent part of the model, and then `solutions` and `fraction` start again with each.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Progress {
    /// The solutions found so far.
    pub solutions: u128,
    /// The nodes visited so far.
    pub nodes: u64,
    /// A guess at the part of the search that is done, from 0 to 1.
    pub fraction: f64,
}

pub(super) type SharedVisitor<'a> = &'a mut (dyn FnMut(&[usize]) -> ControlFlow<()> + Send);

/// Makes an engine for one more thread.
pub(super) type Hire<'a, 'm> = &'a (dyn Fn() -> Box<dyn Explore + Send + 'm> + Sync);

/// Hears of each check-in, and stops the search or gives the nodes until the next.
type Manager<'a> = &'a mut (dyn FnMut(Progress, Effort) -> ControlFlow<(), u64> + Send);

/// A search of the tree below `root`.
pub(super) struct Search<'s, 'm> {
    pub root: Vec<usize>,
    /// The calling thread's engine, and the source of the others', if there can be others.
    pub engine: &'s mut dyn Explore,
    pub hire: Option<Hire<'s, 'm>>,
    /// The search may stop once it has found this many solutions.
    pub limit: u128,
    pub visitor: Option<SharedVisitor<'s>>,
}

/// Runs `search` with a first check-in after `interval` nodes. Returns its solutions and effort.
pub(super) fn share_out(
    search: Search<'_, '_>,
    threads: usize,
    interval: u64,
    manager: Manager<'_>,
) -> (u128, Effort) {
    let (path, hire) = (search.root, search.hire);
    let office = &Office {
        limit: search.limit,
        listing: search.visitor.is_some(),
        news: Condvar::new(),
        board: Mutex::new(Board {
            queue: vec![Task { path, share: 1.0 }],
            unfinished: vec![None; threads],
            stopped: search.limit == 0,
            interval,
            solutions: 0,
            effort: Effort::default(),
            manager,
            visitor: search.visitor.map(|visitor| visitor as _),
        }),
    };
    std::thread::scope(|scope| {
        // Helpers start at the first check-in, since a model may take thousands of tiny searches.
        let mut helpers = (1..threads).zip(hire.into_iter().cycle());
        let mut recruit = || {
            for (thread, hire) in helpers.by_ref() {
                let help = move || {
                    let mut engine = None;
                    let mut explore =
                        |walk: &mut Walk<'_>| engine.get_or_insert_with(hire).explore(walk);
                    office.work(thread, &mut explore, &mut || {});
                };
                // If the system has no more threads to give, the others do this one's part.
                let _ = std::thread::Builder::new().spawn_scoped(scope, help);
            }
        };
        office.work(0, &mut |walk| search.engine.explore(walk), &mut recruit);
    });
    let board = office.lock();
    (board.solutions, board.effort)
}

struct Task {
    path: Vec<usize>,
    /// Its part of the whole tree.
    share: f64,
}

/// What the threads change.
struct Board<'a> {
    queue: Vec<Task>,
    /// For each thread that has a task, the part of the whole tree that it has yet to search.
    unfinished: Vec<Option<f64>>,
    stopped: bool,
    interval: u64,
    solutions: u128,
    effort: Effort,
    manager: Manager<'a>,
    visitor: Option<SharedVisitor<'a>>,
}

/// What the threads have in common.
struct Office<'a> {
    limit: u128,
    listing: bool,
    board: Mutex<Board<'a>>,
    /// Signals a new task, or the end.
    news: Condvar,
}

/// Ends the search when a thread leaves, so that a panic keeps no other thread waiting.
struct Leaving<'a, 'b>(&'a Office<'b>);

impl Drop for Leaving<'_, '_> {
    fn drop(&mut self) {
        self.0.lock().stopped = true;
        self.0.news.notify_all();
    }
}

impl<'a> Office<'a> {
    fn lock(&self) -> MutexGuard<'_, Board<'a>> {
        self.board.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn work(
        &self,
        thread: usize,
        explore: &mut dyn FnMut(&mut Walk<'_>) -> ControlFlow<()>,
        recruit: &mut dyn FnMut(),
    ) {
        let _leaving = Leaving(self);
        while let Some(Task { path, share }) = self.next_task(thread) {
            let mut visit = |solution: &[usize]| self.pass_on(solution);
            let mut check_in = |walk: &mut Walk<'_>| {
                self.check_in(thread, share, walk)?;
                recruit();
                Continue(())
            };
            let checkpoint = self.lock().interval;
            let mut walk = Walk {
                path,
                visitor: self.listing.then_some(&mut visit as Visitor<'_>),
                checkpoint,
                supervisor: Some(&mut check_in),
                ..Walk::default()
            };
            let _ = explore(&mut walk);
            self.collect(&mut walk).unfinished[thread] = None;
        }
    }

    fn next_task(&self, thread: usize) -> Option<Task> {
        let mut board = self.lock();
        while !board.stopped {
            if let Some(task) = board.queue.pop() {
                board.unfinished[thread] = Some(task.share);
                return Some(task);
            }
            if board.unfinished.iter().all(Option::is_none) {
                break;
            }
            board = self
                .news
                .wait(board)
                .unwrap_or_else(PoisonError::into_inner);
        }
        None
    }

    fn pass_on(&self, solution: &[usize]) -> ControlFlow<()> {
        let board = &mut *self.lock();
        if let (false, Some(visitor)) = (board.stopped, &mut board.visitor) {
            board.stopped = visitor(solution).is_break();
        }
        board.flow()
    }

    /// Moves a walk's figures to the board.
    fn collect(&self, walk: &mut Walk<'_>) -> MutexGuard<'_, Board<'a>> {
        let mut board = self.lock();
        let effort = std::mem::take(&mut walk.effort);
        board.effort.nodes += effort.nodes;
        board.effort.updates += effort.updates;
        board.solutions += std::mem::take(&mut walk.solutions);
        board.stopped |= board.solutions >= self.limit;
        board
    }

    fn check_in(&self, thread: usize, mut share: f64, walk: &mut Walk<'_>) -> ControlFlow<()> {
        let mut board = self.collect(walk);
        board.flow()?;
        let mut unfinished = 0.0;
        let mut wanted = board.queue.len() + 1 < board.unfinished.len();
        for (level, fork) in walk.forks.iter_mut().enumerate() {
            if level >= FORKS_MEASURED && !wanted {
                break;
            }
            share /= fork.all.len() as f64;
            if wanted && !fork.untried.is_empty() {
                let gift = ((fork.untried.len() + 1) / 2).min(MAX_GIFT);
                for index in fork.untried.by_ref().rev().take(gift) {
                    let path = [&walk.path[..fork.depth], &[walk.branches[index].0]].concat();
                    board.queue.push(Task { path, share });
                }
                self.news.notify_all();
                wanted = false;
            }
            unfinished += share * fork.untried.len() as f64;
        }
        board.unfinished[thread] = Some(unfinished + share);
        board.report_progress();
        walk.checkpoint = board.interval;
        board.flow()
    }
}

impl Board<'_> {
    fn flow(&self) -> ControlFlow<()> {
        if self.stopped {
            Break(())
        } else {
            Continue(())
        }
    }

    fn report_progress(&mut self) {
        let queued = self.queue.iter().map(|task| &task.share);
        let left: f64 = self.unfinished.iter().flatten().chain(queued).sum();
        let progress = Progress {
            solutions: self.solutions,
            nodes: self.effort.nodes,
            fraction: (1.0 - left).max(0.0),
        };
        match (self.manager)(progress, self.effort) {
            Continue(interval) => self.interval = interval,
            Break(()) => self.stopped = true,
        }
    }
}
