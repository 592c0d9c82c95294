//! Bit sets, grids, masks and random grids, each against its plain definition.

use shared::bits::BitSet;
use shared::random::Rng;
use shared::sudoku::{generate, Grid, Grid9, Masks};
use std::collections::BTreeSet;

fn are_peers<const CELLS: usize>(a: usize, b: usize) -> bool {
    let (side, size) = (Grid::<CELLS>::SIDE, Grid::<CELLS>::BOX);
    let [(row, column), (other_row, other_column)] = [a, b].map(|cell| (cell / side, cell % side));
    let same_box = (row / size, column / size) == (other_row / size, other_column / size);
    a != b && (row == other_row || column == other_column || same_box)
}

#[test]
fn bit_sets_behave_like_tree_sets() {
    let mut rng = Rng::new(1);
    for _ in 0..500 {
        let [a, b] = [(); 2].map(|()| {
            (0..rng.below(40))
                .map(|_| rng.below(64))
                .collect::<BTreeSet<_>>()
        });
        let [x, y] = [&a, &b].map(|set| set.iter().copied().collect::<BitSet>());
        assert!((x | y).iter().eq(&a | &b));
        assert!((x & y).iter().eq(&a & &b));
        assert!((x - y).iter().rev().eq((&a - &b).into_iter().rev()));
        assert_eq!((x.len(), x.is_empty()), (a.len(), a.is_empty()));
        assert!((0..64).all(|member| x.contains(member) == a.contains(&member)));
    }
    assert_eq!([0, 64].map(|end| BitSet::below(end).len()), [0, 64]);
}

fn check_clashes_and_candidates<const CELLS: usize>() {
    let (mut rng, side) = (Rng::new(2), Grid::<CELLS>::SIDE);
    let mut clashes = 0;
    for _ in 0..100 {
        let mut grid = Grid::<CELLS>::EMPTY;
        for _ in 0..2 * side {
            grid.set(rng.below(CELLS), rng.range(0..=side) as u8);
        }
        let cells = grid.cells();
        let sees = |cell, digit| {
            (0..CELLS).any(|other| are_peers::<CELLS>(cell, other) && cells[other] == digit)
        };
        let has_clash = (0..CELLS).any(|cell| cells[cell] != 0 && sees(cell, cells[cell]));
        assert_eq!(grid.clash().is_some(), has_clash);
        assert_eq!(Masks::new(&grid).is_none(), has_clash);

        if let Some(clash) = grid.clash() {
            let [a, b] =
                [clash.first, clash.second].map(|(row, column)| (row - 1) * side + column - 1);
            assert!(are_peers::<CELLS>(a, b) && cells[a] == cells[b]);
            clashes += 1;
        } else {
            let masks = Masks::new(&grid).unwrap();
            for cell in (0..CELLS).filter(|&cell| cells[cell] == 0) {
                assert!(masks
                    .candidates(cell)
                    .iter()
                    .eq((1..=side).filter(|&digit| !sees(cell, digit as u8))));
            }
        }
    }
    assert!((1..100).contains(&clashes));
}

#[test]
fn clashes_and_candidates_follow_the_rules() {
    check_clashes_and_candidates::<16>();
    check_clashes_and_candidates::<81>();
    check_clashes_and_candidates::<256>();
}

#[test]
fn a_grid_refuses_digits_out_of_range() {
    assert!(Grid9::new([9; 81]).is_some() && Grid9::new([10; 81]).is_none());
}

#[test]
fn random_grids_are_valid_and_shuffling_keeps_them_so() {
    for seed in 0..50 {
        let mut rng = Rng::new(seed);
        let solution: Grid9 = generate::solved(&mut rng);
        let puzzle = generate::with_clues(&solution, 30, &mut rng);
        assert_eq!(
            puzzle.cells().iter().filter(|&&digit| digit != 0).count(),
            30
        );
        assert!(solution.solves(&puzzle) && !puzzle.solves(&puzzle));

        let [other_solution, other_puzzle] =
            [solution, puzzle].map(|grid| generate::shuffled(&grid, &mut rng.clone()));
        assert!(other_solution.solves(&other_puzzle) && !other_solution.solves(&puzzle));
    }
}

#[test]
fn seeds_keep_their_meaning() {
    // The first output of SplitMix64's reference implementation.
    assert_eq!(Rng::new(0).next_u64(), 0xe220_a839_7b1d_cdaf);
}

#[test]
fn a_range_of_any_integer_type_gives_all_its_values_and_no_other() {
    use std::collections::BTreeSet;
    let mut rng = shared::random::Rng::new(1);
    let bytes: BTreeSet<i8> = (0..5000).map(|_| rng.between(..)).collect();
    assert_eq!(bytes.len(), 256);
    let around_zero: BTreeSet<i64> = (0..200).map(|_| rng.between(-2..3)).collect();
    assert!(around_zero.into_iter().eq(-2..3));
    let top: BTreeSet<u128> = (0..50).map(|_| rng.between(u128::MAX - 1..)).collect();
    assert!(top.into_iter().eq([u128::MAX - 1, u128::MAX]));
    assert_eq!(rng.between(i128::MIN..=i128::MIN), i128::MIN);
    let signs: BTreeSet<i128> = (0..50).map(|_| rng.between::<i128>(..).signum()).collect();
    assert!(signs.into_iter().eq([-1, 1]));
}
