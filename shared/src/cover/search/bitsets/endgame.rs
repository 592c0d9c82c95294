//! The bottom of the tree, where a state fits in registers.

use super::column_counts::ColumnCounts;
use super::table::Table;
use crate::cover::search::Walk;
use std::ops::ControlFlow::{self, Continue};

/// An endgame has few options or few items. Its branches are not shared between threads, so it
/// must not last long.
const FEW_OPTIONS: usize = 40;
const FEW_ITEMS: usize = 8;

/// With this few items left, counting their options costs more than the nodes that it saves.
const UNCOUNTED_ITEMS: u32 = 6;

#[inline(always)]
pub fn is_endgame(options: usize, items: usize) -> bool {
    options <= FEW_OPTIONS || items <= FEW_ITEMS
}

/// A node with options that are yet to be tried.
#[derive(Clone, Copy, Default)]
struct Node {
    live: u128,
    untried: u128,
    /// The options that led here from the start of the endgame.
    taken: u128,
    uncovered: u64,
}

/// A stack of nodes. Each has fewer options and fewer items than the one below it.
pub struct Endgame([Node; FEW_OPTIONS]);

impl Endgame {
    pub fn new() -> Self {
        Self([Node::default(); FEW_OPTIONS])
    }

    /// Searches below a state that has one or two words of options and one of items, and
    /// returns the number of nodes. Some item must be uncovered.
    #[inline(always)]
    pub(super) fn play_out(
        &mut self,
        table: &Table,
        counts: &impl ColumnCounts,
        live: &[u64],
        uncovered: u64,
        walk: &mut Walk<'_>,
    ) -> ControlFlow<(), usize> {
        let words = live.len();
        let join = |set: &[u64]| {
            set[..words]
                .iter()
                .rfold(0, |high, &low| high << 64 | u128::from(low))
        };
        let (mut live, mut uncovered, mut taken) = (join(live), uncovered, 0u128);
        let (mut height, mut nodes) = (0, 0);
        let (depth, listing) = (walk.path.len(), walk.visitor.is_some());
        loop {
            // If all items are covered this gives the first, which like any has no live option.
            let mut item = uncovered.trailing_zeros() as usize % 64;
            if uncovered.count_ones() > UNCOUNTED_ITEMS {
                let live = [live as u64, (live >> 64) as u64];
                item = counts
                    .scarcest(table, words, &live[..words], &[uncovered])
                    .1;
            }
            let mut untried = live & join(table.column(item));
            if !listing {
                // Each option of the last item is a solution. Counting takes no branch.
                let one_left = uncovered & uncovered.wrapping_sub(1) == 0;
                let last_options = if one_left { untried } else { 0 };
                walk.findings.solutions +=
                    u128::from(u32::from(uncovered == 0) + last_options.count_ones());
                untried ^= last_options;
            } else if uncovered == 0 {
                walk.path.truncate(depth);
                while taken != 0 {
                    walk.path
                        .push(table.options[taken.trailing_zeros() as usize]);
                    taken &= taken - 1;
                }
                walk.solution_found()?;
            }
            if untried == 0 {
                if height == 0 {
                    return Continue(nodes);
                }
                height -= 1;
                Node {
                    live,
                    untried,
                    taken,
                    uncovered,
                } = self.0[height];
                // Tells the compiler when the upper half is not in use.
                untried &= join(&[u64::MAX; 2]);
            }
            let place = untried.trailing_zeros() as usize;
            let option = untried & untried.wrapping_neg();
            untried ^= option;
            // Always stored and only sometimes kept, which saves a hard-to-predict branch.
            self.0[height] = Node {
                live,
                untried,
                taken,
                uncovered,
            };
            height += usize::from(untried != 0);

            walk.enter_node()?;
            nodes += 1;
            let removed = table.removed_by(place, words + 1);
            live &= !join(removed) & join(&[u64::MAX; 2]);
            uncovered &= !removed[words];
            taken |= option;
        }
    }
}
