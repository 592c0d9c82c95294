//! A solver's threads, memory and watcher.

use super::office::Progress;
use super::solver::Solver;

/// These settings govern [`count_exactly`](Self::count_exactly),
/// [`count_at_most`](Self::count_at_most), [`cheapest_cover`](Self::cheapest_cover) and
/// [`estimate_search`](Self::estimate_search).
impl<'a> Solver<'a> {
    /// Searches on up to `threads` threads. The caller's own is one of them, so 0 acts as 1.
    /// Merging partial solutions takes one thread only. With several, each may overrun a
    /// [budget](Self::within) by up to 2,048 nodes.
    pub fn use_threads(&mut self, threads: usize) {
        self.controls.threads = threads;
    }

    /// Has `watcher` called every few thousand nodes. It holds up the search, so keep it quick.
    pub fn watch(&mut self, mut watcher: impl FnMut(Progress) + Send + 'a) {
        self.controls.watcher = Some(Box::new(move |solutions, nodes, fraction| {
            watcher(Progress {
                solutions,
                nodes,
                fraction,
            })
        }));
    }

    /// Sets the memory for remembering partial solutions, which is 256 MiB until then. Where that
    /// is too little, the answer comes from a plain search, as it always does with 0.
    pub fn limit_memory(&mut self, bytes: usize) {
        self.controls.memory = Some(bytes);
    }
}
