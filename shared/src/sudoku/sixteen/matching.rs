//! Deductions by bipartite matching, which guessing would take exponential time to replace.
//!
//! A unit pairs its cells with the digits, and a digit pairs the rows with the columns. A
//! candidate that is in no perfect matching can go (Régin's rule). That covers subsets and
//! fish of every size, and pigeonholes such as ten cells that share nine digits. It costs as
//! much as dozens of guesses, so the search calls it only where it is stuck.

use super::board::{slot, Board};
use crate::bits::{BitSet, Members};
use std::array::from_fn;

/// For each of sixteen left vertices, the set of right vertices that it may be paired with.
type Graph = [u16; 16];

/// The lowest bit of each of the four sets in a word.
const LOW: u64 = 0x0001_0001_0001_0001;

/// The slots of each row, then of each column, then of each box.
pub(super) const UNITS: [[u8; 16]; 48] = {
    let mut units = [[0; 16]; 48];
    let mut index = 0;
    while index < 256 {
        let (unit, place) = (index / 16, index % 16);
        units[unit][place] = slot(unit, place) as u8;
        units[16 + unit][place] = slot(place, unit) as u8;
        units[32 + unit][place] = (16 * place + unit) as u8;
        index += 1;
    }
    units
};

/// Strikes the candidates that no matching of a unit or a digit uses. Returns false if one of
/// them has no perfect matching.
pub(super) fn filter(board: &mut Board) -> bool {
    for slots in &UNITS {
        let graph = from_fn(|place| board.0[usize::from(slots[place])]);
        let strike = |place: usize, digit: usize| board.0[usize::from(slots[place])] ^= 1 << digit;
        if !prune(&graph, strike) {
            return false;
        }
    }

    let mut digits: [Graph; 16] = [[0; 16]; 16];
    for (row, slots) in UNITS[..16].iter().enumerate() {
        for (column, &slot) in slots.iter().enumerate() {
            for digit in members(board.0[usize::from(slot)]) {
                digits[digit][row] |= 1 << column;
            }
        }
    }
    let mut digits = digits.iter().enumerate();
    digits.all(|(digit, graph)| {
        prune(graph, |row, column| {
            board.0[slot(row, column)] ^= 1 << digit
        })
    })
}

fn members(set: u16) -> Members {
    BitSet(set.into()).iter()
}

/// Whether `graph` has a perfect matching. If so, calls `strike` with each edge that is in none.
fn prune(graph: &Graph, mut strike: impl FnMut(usize, usize)) -> bool {
    let mut partner = [0; 16];
    let mut free = !0;
    if !(0..16).all(|left| augment(graph, left, &mut partner, &mut free, &mut 0)) {
        return false;
    }

    // A right vertex leads to those that its partner could move to. Close that transitively
    // (Warshall's method), four vertices to a word.
    let (mut words, mut movable) = ([0u64; 4], 0);
    for (right, &left) in partner.iter().enumerate() {
        words[right / 4] |= u64::from(graph[left]) << (right % 4 * 16);
        movable |= u16::from(graph[left] != 1 << right) << right;
    }
    let reach = |words: &[u64; 4], right: usize| (words[right / 4] >> (right % 4 * 16)) as u16;
    for via in members(movable) {
        let onward = u64::from(reach(&words, via));
        for word in &mut words {
            *word |= ((*word >> via) & LOW) * onward;
        }
    }
    if members(movable).all(|right| reach(&words, right) == movable) {
        return true;
    }

    // A partner can move only to a vertex from which a chain of moves refills its own place.
    for right in members(movable) {
        for other in members(graph[partner[right]]) {
            if reach(&words, other) & (1 << right) == 0 {
                strike(partner[right], other);
            }
        }
    }
    true
}

/// Pairs `left` with a `free` right vertex, moving other pairs aside if need be (Kuhn's method).
#[inline]
fn augment(
    graph: &Graph,
    left: usize,
    partner: &mut [usize; 16],
    free: &mut u16,
    tried: &mut u16,
) -> bool {
    if let Some(right) = members(graph[left] & *free).next() {
        *free ^= 1 << right;
        partner[right] = left;
        return true;
    }
    let untried = graph[left] & !*tried;
    *tried |= untried;
    for right in members(untried) {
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
        for right in members(graph[left] & !taken) {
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
            let mut kept = graph;
            let found = prune(&graph, |left, right| kept[left] ^= 1 << right);
            assert_eq!(found.then_some(kept), expected, "{graph:?}");
            matched += usize::from(expected.is_some());
        }
        assert!((200..1800).contains(&matched), "{matched} had a matching");
    }
}
