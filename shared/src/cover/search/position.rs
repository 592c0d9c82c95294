//! The search for models in which an item may take several options.
//!
//! Each branch rules out the ones before it, so that a set of options is found in one order only.
//! A solution is a fork too, if some item has room for more.

use super::walk::Walk;
use std::ops::ControlFlow::{self, Continue};

/// A node of the search, which can move up and down.
pub trait Position {
    /// Lists the options to try, in order, and returns whether the node is a solution.
    fn list_branches(&mut self, branches: &mut Vec<usize>) -> bool;

    /// The options that were tried before a search that starts below this node. They follow from
    /// `list_branches`, as long as that does not depend on earlier searches.
    fn retrace(&mut self, branches: &mut Vec<usize>) {
        self.list_branches(branches);
    }

    fn depth(&self) -> usize;
    fn is_live(&self, option: usize) -> bool;
    fn take(&mut self, option: usize);
    fn undo(&mut self) -> Option<usize>;

    /// Until the next step up.
    fn ban(&mut self, option: usize);

    /// The updates since the last call.
    fn take_updates(&mut self) -> u64 {
        0
    }
}

/// An item that takes many options offers nearly the same ones at each depth. So a fork shares the
/// end of its parent's list where it can, or memory would grow as the square of their number.
#[inline(always)]
fn open_fork(walk: &mut Walk<'_>, options: &[usize]) {
    let start = walk.forks.last().map_or(0, |parent| parent.untried.start);
    let tail = &walk.branches[start..];
    let is_shared = tail.len() <= options.len() && tail.iter().zip(options).all(|(a, &b)| a.0 == b);
    let new = &options[if is_shared { tail.len() } else { 0 }..];
    walk.branches.extend(new.iter().map(|&it| (it, it)));
    walk.fork(options.len());
}

/// Goes from the options chosen in advance down to `walk.path`, and searches below it.
#[inline(always)]
pub fn search_from(position: &mut impl Position, walk: &mut Walk<'_>) -> ControlFlow<()> {
    let mut branches = Vec::new();
    for &option in &walk.path[position.depth()..] {
        branches.clear();
        position.retrace(&mut branches);
        for &earlier in branches.iter().take_while(|&&earlier| earlier != option) {
            position.ban(earlier);
        }
        if !position.is_live(option) {
            return Continue(());
        }
        position.take(option);
    }
    loop {
        walk.enter_node()?;
        branches.clear();
        let is_solution = position.list_branches(&mut branches);
        walk.findings.effort.updates += position.take_updates();
        if is_solution {
            walk.solution_found()?;
        }
        if !branches.is_empty() {
            open_fork(walk, &branches);
        }
        let option = loop {
            let Some(fork) = walk.forks.last() else {
                return Continue(());
            };
            if fork.untried.is_empty() {
                walk.forks.pop();
                continue;
            }
            walk.branches.truncate(fork.all.end);
            if let Some(option) = walk.next_branch() {
                break option;
            }
        };
        let mut sibling = None;
        while position.depth() >= walk.path.len() {
            sibling = position.undo();
        }
        if let Some(sibling) = sibling {
            position.ban(sibling);
        }
        position.take(option);
    }
}

#[cfg(test)]
mod tests {
    use crate::cover::{search::fastest_engine, search::Walk, Model};
    use std::ops::ControlFlow::Break;

    #[test]
    fn an_item_that_takes_many_options_lists_each_once() {
        let mut model = Model::new(1, 0).unwrap();
        model.set_multiplicity(0, 200..=200).unwrap();
        for _ in 0..400 {
            model.add_option([0]).unwrap();
        }
        let mut stop = |_: &[usize]| Break(());
        let mut walk = Walk {
            checkpoint: u64::MAX,
            visitor: Some(&mut stop),
            ..Walk::default()
        };
        let _ = fastest_engine(&model).explore(&mut walk);
        assert_eq!((walk.path.len(), walk.branches.len()), (200, 400));
    }
}
