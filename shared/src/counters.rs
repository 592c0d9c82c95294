//! Reporting search effort to `judge compare`.
//!
//! In one untimed run the judge sets `JUDGE_COUNTERS` to a file's path. A program in any
//! language may append lines of `NAME VALUE` to that file, and the judge sums them by name. A
//! line of `nodes-by-depth 1 4 9` gives a tree's nodes at each depth, from the root down. A line
//! of `nodes-so-far 5000` tells how far a search has come, in case it runs out of time.
//! In a submission these functions are empty.

use std::cell::Cell;
use std::fs::{File, OpenOptions};
use std::io::Write;
use std::marker::PhantomData;
use std::sync::OnceLock;

/// Deeper nodes are counted at the last of these depths.
const DEPTHS: usize = 1024;
/// A search may tell how far it has come whenever it has so many more nodes at one depth.
#[cfg(not(submission))]
const STRIDE: u64 = 1 << 12;

#[cfg(not(submission))]
thread_local! {
    /// The number of [`Node`]s that are alive.
    static DEPTH: Cell<usize> = const { Cell::new(0) };
    /// The nodes that have not been reported yet, by depth.
    static NODES: Cell<[u64; DEPTHS]> = const { Cell::new([0; DEPTHS]) };
    static AT_EXIT: AtExit = const { AtExit };
}

/// Adds `value` to the counter `name`, which is one word, such as `nodes` or `updates`.
///
/// Count in a local variable and report once a search ends.
///
/// ```
/// let nodes = 1234;
/// shared::counters::report("nodes", nodes);
/// ```
pub fn report(name: &str, value: u64) {
    if !cfg!(submission) {
        append(name, &[value]);
    }
}

/// Adds a tree's nodes at each depth, from the root down, for a search that counts its own.
pub fn report_depths(nodes: &[u64]) {
    if !cfg!(submission) {
        append("nodes-by-depth", nodes);
    }
}

/// Reports a tree's nodes at each depth, and their total as `nodes`.
pub fn report_tree(nodes_by_depth: &[u64]) {
    if !cfg!(submission) {
        report("nodes", nodes_by_depth.iter().sum());
        report_depths(nodes_by_depth);
    }
}

/// Counts a node of a recursive search, one level below the nodes that are still alive on this
/// thread. When a root is dropped, its tree is reported as `nodes`, in total and by depth.
///
/// A search that ends with [`std::process::exit`] is reported too, and one that the judge stops has
/// reported its nodes so far.
///
/// ```
/// fn subsets(items: u32) -> u64 {
///     let _node = shared::counters::node();
///     match items {
///         0 => 1,
///         _ => subsets(items - 1) + subsets(items - 1),
///     }
/// }
/// assert_eq!(subsets(3), 8); // Reports 15 nodes: 1, 2, 4 and 8 by depth.
/// ```
#[cfg(not(submission))]
#[inline]
pub fn node() -> Node {
    let depth = DEPTH.with(|alive| alive.replace(alive.get() + 1));
    if depth == 0 {
        let _ = AT_EXIT.try_with(|_| {});
    }
    with_counts(|counts| {
        let count = &counts[depth.min(DEPTHS - 1)];
        count.set(count.get() + 1);
        if count.get() % STRIDE == 0 {
            report_progress(count.get());
        }
    });
    Node {
        depth,
        stays_on_its_thread: PhantomData,
    }
}

/// Counts nothing in a submission.
#[cfg(submission)]
pub fn node() {}

/// A node that is being searched. See [`node`].
#[cfg(not(submission))]
#[must_use = "write `let _node = …`, so that it lives while its children are searched"]
pub struct Node {
    depth: usize,
    stays_on_its_thread: PhantomData<*const ()>,
}

#[cfg(not(submission))]
impl Drop for Node {
    #[inline]
    fn drop(&mut self) {
        DEPTH.with(|alive| alive.set(self.depth));
        if self.depth == 0 {
            report_counted_nodes();
        }
    }
}

/// Reports the tree whose root was never dropped. `exit` drops its thread's local values.
#[cfg(not(submission))]
struct AtExit;

#[cfg(not(submission))]
impl Drop for AtExit {
    fn drop(&mut self) {
        if DEPTH.with(Cell::get) > 0 {
            report_counted_nodes();
        }
    }
}

/// `count` is that of one depth. It reports eight times for each doubling, so the file stays small.
#[cfg(not(submission))]
#[cold]
fn report_progress(count: u64) {
    if count.ilog2() - count.trailing_zeros() <= 3 {
        let nodes = with_counts(|counts| counts.iter().map(Cell::get).sum());
        report("nodes-so-far", nodes);
    }
}

#[cfg(not(submission))]
#[inline]
fn with_counts<T>(action: impl FnOnce(&[Cell<u64>]) -> T) -> T {
    NODES.with(|nodes| action(Cell::<[u64]>::as_slice_of_cells(nodes)))
}

#[cfg(not(submission))]
#[cold]
fn report_counted_nodes() {
    // A tree skips no depth.
    let nodes: Vec<u64> = with_counts(|counts| {
        let taken = counts.iter().map(Cell::take);
        taken.take_while(|&count| count > 0).collect()
    });
    report_tree(&nodes);
}

fn append(name: &str, values: &[u64]) {
    static FILE: OnceLock<Option<File>> = OnceLock::new();
    let file = FILE.get_or_init(|| {
        let path = std::env::var_os("JUDGE_COUNTERS")?;
        OpenOptions::new().create(true).append(true).open(path).ok()
    });
    if let Some(mut file) = file.as_ref() {
        let values: Vec<String> = values.iter().map(u64::to_string).collect();
        // A lost counter must not cost the solution its answer.
        let _ = file.write_all(format!("{name} {}\n", values.join(" ")).as_bytes());
    }
}
