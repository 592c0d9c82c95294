//! Deductions by bipartite matching, which guessing would take exponential time to replace.
//!
//! A unit pairs its cells with the digits, and a digit pairs the rows with the columns. A
//! candidate that is in no perfect matching can go (Régin's rule). That covers subsets and
//! fish of every size, and pigeonholes such as ten cells that share nine digits. It costs as
//! much as dozens of guesses, so the search calls it only where it is stuck.

use super::board::{slot, Board};
use crate::bits::BitSet;
use std::array::from_fn;

/// For each of sixteen left vertices, the set of right vertices that it may be paired with.
type Graph = [u16; 16];

/// Strikes the candidates that no matching of a unit or a digit uses. Returns false if one of
/// them has no perfect matching.
pub(super) fn filter(board: &mut Board) -> bool {
    for unit in 0..16 {
        let row: [usize; 16] = from_fn(|place| slot(unit, place));
        let column = from_fn(|place| slot(place, unit));
        let block = from_fn(|place| 16 * place + unit);
        for slots in [row, column, block] {
            let Some(kept) = matchable(&slots.map(|slot| board.0[slot])) else {
                return false;
            };
            for (slot, digits) in slots.into_iter().zip(kept) {
                board.0[slot] = digits;
            }
        }
    }
    for digit in 0..16 {
        let places: Graph = from_fn(|row| {
            let holds = |column| ((board.0[slot(row, column)] >> digit) & 1) << column;
            (0..16).map(holds).sum()
        });
        let Some(kept) = matchable(&places) else {
            return false;
        };
        for row in 0..16 {
            for column in BitSet((places[row] ^ kept[row]).into()).iter() {
                board.0[slot(row, column)] ^= 1 << digit;
            }
        }
    }
    true
}

/// The edges that are in some perfect matching, unless there is none.
fn matchable(graph: &Graph) -> Option<Graph> {
    let mut partner = [0; 16];
    let mut free = !0;
    for left in 0..16 {
        if !augment(graph, left, &mut partner, &mut free, &mut 0) {
            return None;
        }
    }

    // A right vertex leads to those that its partner could move to. Close that transitively.
    let mut reach = partner.map(|left| graph[left]);
    let movable = (0..16).filter(|&right| reach[right] != 1 << right);
    let movable: BitSet = movable.collect();
    for via in movable.iter() {
        let onward = reach[via];
        for reached in &mut reach {
            *reached |= if *reached & (1 << via) != 0 {
                onward
            } else {
                0
            };
        }
    }

    // A partner can move only to a vertex from which a chain of moves refills its own place.
    let mut kept = *graph;
    for right in movable.iter() {
        let left = partner[right];
        for other in BitSet(graph[left].into()).iter() {
            kept[left] ^= u16::from(reach[other] & (1 << right) == 0) << other;
        }
    }
    Some(kept)
}

/// Pairs `left` with a `free` right vertex, moving other pairs aside if need be (Kuhn's method).
fn augment(
    graph: &Graph,
    left: usize,
    partner: &mut [usize; 16],
    free: &mut u16,
    tried: &mut u16,
) -> bool {
    if let Some(right) = BitSet((graph[left] & *free).into()).iter().next() {
        *free ^= 1 << right;
        partner[right] = left;
        return true;
    }
    let untried = graph[left] & !*tried;
    *tried |= untried;
    for right in BitSet(untried.into()).iter() {
        if augment(graph, partner[right], partner, free, tried) {
            partner[right] = left;
            return true;
        }
    }
    false
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::Rng;

    /// Tries every pairing from `left` on, and adds the edges of the complete ones to `used`.
    fn pair_all(graph: &Graph, left: usize, taken: u16, used: &mut Graph) -> bool {
        if left == 16 {
            return true;
        }
        let mut found = false;
        for right in BitSet((graph[left] & !taken).into()).iter() {
            if pair_all(graph, left + 1, taken | 1 << right, used) {
                used[left] |= 1 << right;
                found = true;
            }
        }
        found
    }

    #[test]
    fn keeps_exactly_the_edges_of_perfect_matchings() {
        let mut rng = Rng::new(1);
        let mut matched = 0;
        for _ in 0..2000 {
            let mut graph: Graph = [0; 16];
            for _ in 0..rng.range(35..=70) {
                graph[rng.below(16)] |= 1 << rng.below(16);
            }
            let mut used = [0; 16];
            let expected = pair_all(&graph, 0, 0, &mut used).then_some(used);
            assert_eq!(matchable(&graph), expected, "{graph:?}");
            matched += usize::from(expected.is_some());
        }
        assert!((200..1800).contains(&matched), "{matched} had a matching");
    }
}
