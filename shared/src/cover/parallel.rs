//! Work sharing: one search on several threads, or several jobs side by side.
//!
//! A *task* is a node of the search tree, named by the options that lead to it. The first task is
//! the root. If a thread checks in and the queue is too short to keep the others busy, it *splits*
//! untried branches off the top of its own tree. The other threads leave what they find in a pool,
//! from which the calling thread takes it, so that the user's closures run on that thread alone.

use super::budget::{Budget, Threads};
use super::search::{Engine, Findings, Lead, Search, Spawn, Visitor, Walk};
use std::cell::Cell;
use std::mem::take;
use std::ops::ControlFlow::{self, Break, Continue};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::thread::{scope, Builder};

/// A task must be set up from the root, so only this many branches are split off at a time.
const MAX_SPLIT: usize = 16;

/// A thread waits while the pool holds this many check-ins for each thread, or solutions with this
/// many options in all. That bounds the memory, and how far a budget can be overrun.
const MAX_CHECK_INS_AHEAD: usize = 4;
const MAX_POOLED_OPTIONS: usize = 1 << 20;

/// The number of the calling thread.
const CALLER: usize = 0;

/// Does `work` on each job, with an equal share of the budget for each.
pub(super) fn side_by_side<J: Send>(
    jobs: &mut [J],
    budget: &mut Budget<'_>,
    work: impl Fn(&mut J, &mut Budget<'_>) + Sync,
) {
    match budget.threads {
        Threads::One => jobs.iter_mut().for_each(|job| work(job, budget)),
        Threads::Many(threads) => {
            let (count, nodes) = (jobs.len(), budget.nodes_left());
            let shared = Mutex::new((jobs.iter_mut(), budget));
            let next_job = || lock(&shared).0.next();
            let drain = || {
                while let Some(job) = next_job() {
                    let mut share = Budget::of_nodes(nodes / count as u64);
                    work(job, &mut share);
                    let (_, whole) = &mut *lock(&shared);
                    whole.effort += share.effort;
                    whole.cut_short |= share.cut_short;
                }
            };
            scope(|scope| {
                // If the system has no more threads to give, the others do their part.
                (1..threads.min(count)).for_each(|_| _ = Builder::new().spawn_scoped(scope, drain));
                drain();
            });
        }
    }
}

/// A panic on one thread reaches the caller anyway, so the others need not panic as well.
pub(super) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl<'m> Search<'_, 'm> {
    /// Searches below `path` on `threads` threads.
    pub(super) fn shared(
        self,
        path: Vec<usize>,
        threads: usize,
        spawn: Spawn<'_, 'm>,
        lead: &mut Lead<'_, '_>,
    ) {
        let pool = &Pool {
            news: Condvar::new(),
            state: Mutex::new(State {
                queue: vec![Task { path, share: 1.0 }],
                unfinished: vec![None; threads],
                interval: lead.next_interval(),
                ..State::default()
            }),
        };
        let is_listing = self.visitor.is_some();
        scope(|scope| {
            let mut unstarted = CALLER + 1..threads;
            let mut collect = |walk: &mut Walk<'_>| {
                let mut state = lock(&pool.state);
                let (pooled, left) = (take(&mut state.pooled), state.left());
                drop(state);
                pool.news.notify_all();
                lead.add(pooled.findings);
                if let Some(visit) = &mut walk.visitor {
                    pooled.solutions.iter().try_for_each(|it| visit(it))?;
                }
                let interval = lead.check_in(1.0 - left.map_or(Break(()), Continue)?)?;
                lock(&pool.state).interval = interval;
                // They start only now, since a model may take thousands of tiny searches.
                for thread in unstarted.by_ref() {
                    let help = move || pool.help(thread, &mut *spawn(), is_listing);
                    let _ = Builder::new().spawn_scoped(scope, help);
                }
                Continue(())
            };
            pool.work(CALLER, self.engine, self.visitor, &mut collect);
        });
        lead.add(lock(&pool.state).pooled.findings);
    }
}

struct Task {
    path: Vec<usize>,
    /// Its part of the whole tree.
    share: f64,
}

/// What the calling thread has yet to hear of.
#[derive(Default)]
struct Pooled {
    findings: Findings,
    check_ins: usize,
    solutions: Vec<Vec<usize>>,
    options: usize,
}

#[derive(Default)]
struct State {
    queue: Vec<Task>,
    /// For each thread that has a task, the part of the whole tree that it has yet to search.
    unfinished: Vec<Option<f64>>,
    pooled: Pooled,
    interval: u64,
    stopped: bool,
}

impl State {
    /// The part of the tree that is left, unless all is done.
    fn left(&self) -> Option<f64> {
        let queued = self.queue.iter().map(|task| task.share);
        let shares = self.unfinished.iter().flatten().copied().chain(queued);
        shares.reduce(|sum, share| sum + share)
    }

    fn is_full(&self) -> bool {
        self.pooled.check_ins >= MAX_CHECK_INS_AHEAD * self.unfinished.len()
            || self.pooled.options >= MAX_POOLED_OPTIONS
    }

    /// Queues half of the untried branches of the highest fork that has any.
    fn split(&mut self, walk: &mut Walk<'_>, mut share: f64) {
        for fork in &mut walk.forks {
            share /= fork.all.len() as f64;
            let count = ((fork.untried.len() + 1) / 2).min(MAX_SPLIT);
            for index in fork.untried.by_ref().rev().take(count) {
                let path = [&walk.path[..fork.depth], &[walk.branches[index].0]].concat();
                self.queue.push(Task { path, share });
            }
            if count > 0 {
                break;
            }
        }
    }
}

struct Pool {
    state: Mutex<State>,
    /// Signals any change of the state that a thread may be waiting for.
    news: Condvar,
}

/// Ends the search when a thread leaves, so that a panic keeps no other thread waiting.
struct Leaving<'a>(&'a Pool);

impl Drop for Leaving<'_> {
    fn drop(&mut self) {
        lock(&self.0.state).stopped = true;
        self.0.news.notify_all();
    }
}

impl Pool {
    /// The state once it `is_ready`, unless the search is stopped.
    fn wait(&self, is_ready: impl Fn(&State) -> bool) -> ControlFlow<(), MutexGuard<'_, State>> {
        let must_wait = |state: &mut State| !state.stopped && !is_ready(state);
        match self.news.wait_while(lock(&self.state), must_wait) {
            Ok(state) if !state.stopped => Continue(state),
            _ => Break(()),
        }
    }

    /// The life of a thread other than the caller's.
    fn help(&self, thread: usize, engine: &mut dyn Engine, is_listing: bool) {
        let mut pool_solution = |solution: &[usize]| {
            let pooled = &mut self.wait(|state| !state.is_full())?.pooled;
            pooled.solutions.push(solution.to_vec());
            pooled.options += solution.len();
            if pooled.options >= MAX_POOLED_OPTIONS {
                self.news.notify_all();
            }
            Continue(())
        };
        let mut keep_pace = |_: &mut Walk<'_>| {
            drop(self.wait(|state| !state.is_full())?);
            Continue(())
        };
        let visitor = is_listing.then_some(&mut pool_solution as Visitor<'_>);
        self.work(thread, engine, visitor, &mut keep_pace);
    }

    /// Does tasks until the search is stopped. `follow_up` runs after each check-in, and the
    /// caller's also whenever it is idle and another thread has checked in.
    fn work(
        &self,
        thread: usize,
        engine: &mut dyn Engine,
        visitor: Option<Visitor<'_>>,
        follow_up: &mut dyn FnMut(&mut Walk<'_>) -> ControlFlow<()>,
    ) {
        let (_leaving, share) = (Leaving(self), Cell::new(None));
        let mut check_in = |walk: &mut Walk<'_>| {
            self.check_in(thread, share.get(), walk);
            follow_up(walk)?;
            walk.checkpoint = lock(&self.state).interval;
            Continue(())
        };
        let mut walk = Walk {
            visitor: visitor.map(|visitor| visitor as _),
            on_checkpoint: Some(&mut check_in),
            ..Walk::default()
        };
        let has_news = |state: &State| state.pooled.check_ins > 0 || state.is_full();
        let has_work =
            |state: &State| !state.queue.is_empty() || thread == CALLER && has_news(state);
        while let Continue(mut state) = self.wait(has_work) {
            let task = state.queue.pop();
            share.set(task.as_ref().map(|task| task.share));
            (state.unfinished[thread], walk.checkpoint) = (share.get(), state.interval);
            drop(state);
            if let Some(task) = task {
                walk.start_at(task.path);
                if engine.explore(&mut walk).is_break() {
                    break;
                }
                share.set(None);
            }
            if walk.pass_checkpoint().is_break() {
                break;
            }
        }
        lock(&self.state).pooled.findings += walk.findings;
    }

    /// Pools what `walk` has found. `share` is that of its task, unless it has none.
    fn check_in(&self, thread: usize, share: Option<f64>, walk: &mut Walk<'_>) {
        let mut state = lock(&self.state);
        state.pooled.findings += take(&mut walk.findings);
        state.pooled.check_ins += 1;
        if let Some(share) = share.filter(|_| state.queue.len() + 1 < state.unfinished.len()) {
            state.split(walk, share);
        }
        state.unfinished[thread] = share.map(|share| share * walk.unfinished());
        self.news.notify_all();
    }
}
