//! Long searches: several threads, and reports of progress.
//!
//! A *task* is a node of the search tree, named by the options that lead to it. The first task
//! is the root. Every few thousand nodes a thread checks in, and if the queue is too short to
//! keep the others busy, it gives away untried branches from the top of its own tree.

use super::model::Model;
use super::solver::suitable_engine;
use super::walk::{Effort, Visitor, Walk};
use std::ops::ControlFlow::{self, Break, Continue};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};

const NODES_BETWEEN_CHECK_INS: u64 = 2048;

/// A task must be set up from the root, so branches are given away only a few at a time.
const MAX_GIFT: usize = 16;

/// Forks below this many hold too little of the tree to show in a report.
const FORKS_MEASURED: usize = 64;

/// How far a [`Team`] has come.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Progress {
    /// The solutions found so far.
    pub solutions: u128,
    /// The nodes visited so far.
    pub nodes: u64,
    /// The part of the tree that is done, from 0 to 1, if a node's branches are equally large.
    pub fraction: f64,
}

type Watcher<'a> = Box<dyn FnMut(Progress) + Send + 'a>;

/// Searches a [`Model`] on one or more threads, each with its own copy of the engine that
/// [`Solver::automatic`](super::Solver::automatic) picks.
///
/// ```
/// use shared::cover::{Model, Team};
///
/// let mut model = Model::new(10, 0)?;
/// for item in (0..10).chain(0..10) {
///     model.add_option([item])?;
/// }
/// let mut team = Team::new(&model, 2);
/// team.watch(|progress| eprintln!("{:.0}%", 100.0 * progress.fraction));
/// assert_eq!(team.count_up_to(u128::MAX), 1024);
/// assert_eq!(team.count_up_to(100), 100);
/// # Ok::<(), shared::cover::ModelError>(())
/// ```
pub struct Team<'a> {
    model: &'a Model,
    threads: usize,
    watcher: Option<Watcher<'a>>,
    effort: Effort,
}

impl<'a> Team<'a> {
    /// A team of up to `threads` threads. The caller's own is one of them, so 0 acts as 1.
    pub fn new(model: &'a Model, threads: usize) -> Self {
        Self {
            model,
            threads: threads.max(1),
            watcher: None,
            effort: Effort::default(),
        }
    }

    /// Has `watcher` called every few thousand nodes. It holds up the search, so keep it quick.
    pub fn watch(&mut self, watcher: impl FnMut(Progress) + Send + 'a) {
        self.watcher = Some(Box::new(watcher));
    }

    /// The number of solutions, or `limit` if there are at least that many.
    pub fn count_up_to(&mut self, limit: u128) -> u128 {
        self.share_out(limit, None).min(limit)
    }

    /// As [`for_each`](super::Solver::for_each) on a solver. Calls never overlap, and none follows one that breaks. With
    /// more than one thread, the order of the solutions differs from run to run.
    pub fn for_each(&mut self, mut visit: impl FnMut(&[usize]) -> ControlFlow<()> + Send) {
        self.share_out(u128::MAX, Some(&mut visit));
    }

    /// The effort of all this team's searches so far.
    pub fn effort(&self) -> Effort {
        self.effort
    }

    fn share_out(&mut self, limit: u128, visitor: Option<SharedVisitor<'_>>) -> u128 {
        let root = self.model.opening().map(|path| Task { path, share: 1.0 });
        let office = Office {
            model: self.model,
            limit,
            listing: visitor.is_some(),
            news: Condvar::new(),
            board: Mutex::new(Board {
                queue: root.into_iter().collect(),
                unfinished: vec![None; self.threads],
                stopped: limit == 0,
                solutions: 0,
                effort: Effort::default(),
                watcher: self.watcher.as_deref_mut().map(|watcher| watcher as _),
                visitor: visitor.map(|visitor| visitor as _),
            }),
        };
        std::thread::scope(|scope| {
            let office = &office;
            for thread in 1..self.threads {
                // If the system has no more threads to give, the others do this one's part.
                let _ =
                    std::thread::Builder::new().spawn_scoped(scope, move || office.work(thread));
            }
            office.work(0);
        });
        let board = office.lock();
        self.effort.nodes += board.effort.nodes;
        self.effort.updates += board.effort.updates;
        board.solutions
    }
}

type SharedVisitor<'a> = &'a mut (dyn FnMut(&[usize]) -> ControlFlow<()> + Send);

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
    solutions: u128,
    effort: Effort,
    watcher: Option<&'a mut (dyn FnMut(Progress) + Send)>,
    visitor: Option<SharedVisitor<'a>>,
}

/// What the threads have in common.
struct Office<'a> {
    model: &'a Model,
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

    fn work(&self, thread: usize) {
        let _leaving = Leaving(self);
        let mut engine = None;
        while let Some(Task { path, share }) = self.next_task(thread) {
            let mut visit = |solution: &[usize]| self.pass_on(solution);
            let mut check_in = |walk: &mut Walk<'_>| self.check_in(thread, share, walk);
            let mut walk = Walk {
                path,
                visitor: self.listing.then_some(&mut visit as Visitor<'_>),
                checkpoint: NODES_BETWEEN_CHECK_INS,
                supervisor: Some(&mut check_in),
                ..Walk::default()
            };
            let engine = engine.get_or_insert_with(|| suitable_engine(self.model));
            let _ = engine.explore(&mut walk);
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
        board.show_progress();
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

    fn show_progress(&mut self) {
        if let Some(watcher) = &mut self.watcher {
            let queued = self.queue.iter().map(|task| &task.share);
            let left: f64 = self.unfinished.iter().flatten().chain(queued).sum();
            watcher(Progress {
                solutions: self.solutions,
                nodes: self.effort.nodes,
                fraction: (1.0 - left).max(0.0),
            });
        }
    }
}
