//! The bottom of the tree, where a state fits in two registers.

use super::census::Census;
use super::table::Table;
use crate::cover::walk::Walk;
use std::ops::ControlFlow::{self, Continue};

/// An endgame has at most this many live options. Its branches are not shared between threads,
/// so it must not last long.
pub const ENDGAME_OPTIONS: usize = 40;

/// With this few items left, a census costs more than the nodes that it saves.
const UNCOUNTED_ITEMS: u32 = 6;

/// Searches from a state of a table that has one word of options and one of items. Some item
/// must be uncovered. Returns the number of nodes.
#[inline(always)]
pub fn play_out(
    table: &Table,
    census: &impl Census,
    [mut live, mut uncovered]: [u64; 2],
    walk: &mut Walk<'_>,
) -> ControlFlow<(), usize> {
    // The nodes that have untried options: their state, those options, and their path's length.
    let mut stack = [(0, 0, 0, 0); ENDGAME_OPTIONS];
    let (mut height, mut nodes) = (0, 0);
    loop {
        let mut untried = 0;
        if uncovered == 0 {
            walk.solution_found()?;
        } else if uncovered.count_ones() <= UNCOUNTED_ITEMS {
            untried = live & table.column(uncovered.trailing_zeros() as usize)[0];
        } else {
            untried = live & table.column(census.scarcest(table, &[live], &[uncovered]).1)[0];
        }
        let mut depth = walk.path.len();
        if untried == 0 {
            if height == 0 {
                return Continue(nodes);
            }
            height -= 1;
            (live, uncovered, untried, depth) = stack[height];
            walk.path.truncate(depth);
        }
        let place = untried.trailing_zeros() as usize;
        untried &= untried - 1;
        // Always stored and only sometimes kept, which saves a hard-to-predict branch.
        stack[height] = (live, uncovered, untried, depth);
        height += usize::from(untried != 0);

        walk.enter_node()?;
        nodes += 1;
        walk.path.push(table.options[place]);
        let removed = table.removed_by(place, 2);
        (live, uncovered) = (live & !removed[0], uncovered & !removed[1]);
    }
}
