//! One side of the matrix: its rows, or its columns.
//!
//! A *line* is a row or a column, and its *neighbours* are the lines of the other side that
//! cross it at a 1. Removing lines and comparing them works the same way on both sides.

use super::lists::{Lists, SparseSet};

/// Neighbours modulo 256, as bits. A superset's signature is a superset too.
type Signature = [u64; 4];
const SIGNATURE_BITS: usize = 256;

/// Dominance only saves time, so it is not sought at any price: not for lines with more live
/// neighbours than this, which are seldom inside another...
const MAX_DEGREE: u32 = 256;
/// ...and not among more candidates than this, or a large matrix would take quadratic time.
const MAX_CANDIDATES: usize = 1000;

pub(super) struct Side {
    /// Each line's neighbours, live or not, in ascending order.
    pub lists: Lists,
    pub live: SparseSet,
    /// How many of each line's neighbours are live. For a row, this is its gain.
    pub degree: Vec<u32>,
    signatures: Vec<Signature>,
}

impl Side {
    pub fn new(lists: Lists) -> Self {
        Self {
            live: SparseSet::full(lists.len()),
            degree: lists.iter().map(|list| list.len() as u32).collect(),
            signatures: lists.iter().map(signature).collect(),
            lists,
        }
    }

    #[inline]
    pub fn remove(&mut self, line: u32, other: &mut Self) {
        self.live.remove(line);
        for &neighbour in &self.lists[line] {
            other.degree[neighbour as usize] -= 1;
        }
    }

    #[inline]
    pub fn restore(&mut self, line: u32, other: &mut Self) {
        self.live.insert(line);
        for &neighbour in &self.lists[line] {
            other.degree[neighbour as usize] += 1;
        }
    }

    /// Calls `visit`, until it returns false, with live lines that have all the live
    /// neighbours of `line`. It may miss some. `neighbours` is scratch space.
    #[inline]
    pub fn visit_supersets(
        &self,
        line: u32,
        other: &Self,
        neighbours: &mut Vec<u32>,
        mut visit: impl FnMut(u32) -> bool,
    ) {
        if self.degree[line as usize] > MAX_DEGREE {
            return;
        }
        neighbours.clear();
        other.live.filter_into(&self.lists[line], neighbours);
        let Some(&rarest) = neighbours
            .iter()
            .min_by_key(|&&it| other.degree[it as usize])
        else {
            return;
        };
        let wanted = signature(neighbours);
        let signatures_are_exact = other.lists.len() <= SIGNATURE_BITS;
        for &candidate in other.lists[rarest].iter().take(MAX_CANDIDATES) {
            let offered = &self.signatures[candidate as usize];
            let missing = (0..4).fold(0, |missing, i| missing | (wanted[i] & !offered[i]));
            let has = |neighbour| self.lists[candidate].binary_search(neighbour).is_ok();
            if missing == 0
                && candidate != line
                && self.live.contains(candidate)
                && (signatures_are_exact || neighbours.iter().all(has))
                && !visit(candidate)
            {
                return;
            }
        }
    }
}

#[inline]
fn signature(neighbours: &[u32]) -> Signature {
    let mut bits = [0; 4];
    for &neighbour in neighbours {
        bits[neighbour as usize % SIGNATURE_BITS / 64] |= 1 << (neighbour % 64);
    }
    bits
}
