//! The local search nearly always finds the minimum, which would hide a bound that prunes too
//! much. Here the tree search has to match it alone.

use super::super::lists::Lists;
use super::*;
use crate::random::Rng;
use crate::repeated_cover::questions::minimise;

/// Each column lies in `depth` rows within `reach` of each other. A short reach makes a strip,
/// which keeps falling into parts.
fn banded(rng: &mut Rng, height: usize, width: usize, depth: usize, reach: usize) -> Lists {
    let mut columns = Lists::new();
    for _ in 0..width {
        let first = rng.below(height - reach + 1);
        let offsets = rng.permutation(reach).into_iter().take(depth);
        columns.push(offsets.map(|offset| (first + offset) as u32));
    }
    columns.transpose(height)
}

fn tree_search_alone(residual: Residual, limit: usize) -> Option<usize> {
    let (relaxation, mut budget) = (Relaxation::new(&residual), Budget::unlimited());
    let mut search = Search::new(residual, relaxation, 1, limit, &mut budget);
    search.local_setup = u64::MAX;
    search.run().map(|cover| cover.len())
}

#[test]
fn the_tree_search_finds_the_minimum_under_a_tight_or_a_loose_limit() {
    let mut rng = Rng::new(1);
    let shapes = [
        (40, 90, 4, 40),
        (30, 300, 9, 30),
        (60, 50, 12, 60),
        (50, 120, 2, 50),
        (90, 170, 3, 7),
    ];
    for (height, width, depth, reach) in shapes.repeat(25) {
        let mut whole = Residual::new(&banded(&mut rng, height, width, depth, reach), width);
        whole.reduce_all().unwrap();
        for part in whole.parts() {
            let (cover, _) = minimise(whole.extract(&part), &mut Budget::unlimited());
            for limit in [cover.len() + 1, width + 1] {
                assert_eq!(
                    tree_search_alone(whole.extract(&part), limit),
                    Some(cover.len())
                );
            }
        }
    }
}

#[test]
fn the_relaxation_keeps_every_cover_within_the_allowance() {
    let (mut rng, height, mut settled) = (Rng::new(2), 11, 0);
    for depth in [2, 3, 4].repeat(200) {
        let width = rng.range(8..=20);
        let mut residual = Residual::new(&banded(&mut rng, height, width, depth, height), width);
        let has = |set: u32, row: &u32| (set >> row) & 1 != 0;
        let meets = |set: u32, rows: &[u32]| rows.iter().any(|row| has(set, row));
        let is_cover = |&set: &u32| residual.columns.lists.iter().all(|rows| meets(set, rows));
        let covers: Vec<u32> = (0..1 << height).filter(is_cover).collect();
        let least = covers.iter().map(|set| set.count_ones()).min().unwrap();

        let mut relaxation = Relaxation::new(&residual);
        assert!(relaxation.converge(&residual) <= least as usize);
        relaxation
            .prune(&mut residual, least as usize, &mut 0)
            .unwrap();
        for row in residual.rows.live.others() {
            let mut minima = covers.iter().filter(|set| set.count_ones() == least);
            assert!(minima.all(|&set| has(set, row) == residual.chosen.contains(row)));
            settled += 1;
        }
    }
    assert!(settled > 100);
}
