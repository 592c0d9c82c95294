//! The search for models in which an item may take several options.
//!
//! Each branch rules out the ones before it, so that a set of options is found in one order only.
//! A solution is a fork too, if some item has room for more.

use super::walk::Walk;
use std::ops::ControlFlow::{self, Continue};

/// A node of the search, which can move up and down.
pub(super) trait Position {
    /// Lists the options to try, in order, and returns whether the node is a solution.
    fn list_choices(&mut self, branches: &mut Vec<usize>) -> bool;

    /// The options that were tried before a search that starts below this node. They follow from
    /// `list_choices`, as long as that does not depend on earlier searches.
    fn retrace(&mut self, branches: &mut Vec<usize>) {
        self.list_choices(branches);
    }

    fn options_taken(&self) -> usize;
    fn can_take(&self, option: usize) -> bool;
    fn step_down(&mut self, option: usize);
    fn step_up(&mut self) -> Option<usize>;

    /// Until the next step up.
    fn rule_out(&mut self, option: usize);

    /// The updates since the last call.
    fn new_updates(&mut self) -> u64 {
        0
    }
}

/// Goes from the options chosen in advance down to `walk.path`, and searches below it.
#[inline(always)]
pub(super) fn search_from(position: &mut impl Position, walk: &mut Walk<'_>) -> ControlFlow<()> {
    let mut branches = Vec::new();
    for &option in &walk.path[position.options_taken()..] {
        branches.clear();
        position.retrace(&mut branches);
        for &earlier in branches.iter().take_while(|&&earlier| earlier != option) {
            position.rule_out(earlier);
        }
        if !position.can_take(option) {
            return Continue(());
        }
        position.step_down(option);
    }
    loop {
        walk.enter_node()?;
        branches.clear();
        let is_solution = position.list_choices(&mut branches);
        walk.effort.updates += position.new_updates();
        if is_solution {
            walk.solution_found()?;
        }
        if !branches.is_empty() {
            walk.branches.extend(branches.iter().map(|&it| (it, it)));
            walk.fork(branches.len());
        }
        let option = loop {
            if walk.forks.is_empty() {
                return Continue(());
            }
            if let Some(option) = walk.next_branch() {
                break option;
            }
        };
        let mut sibling = None;
        while position.options_taken() >= walk.path.len() {
            sibling = position.step_up();
        }
        if let Some(sibling) = sibling {
            position.rule_out(sibling);
        }
        position.step_down(option);
    }
}
