//! The finder, held to brute force and to Algorithm X. A wrong nogood or a wrong proof loses
//! solutions, so most tests ask for all of them.

use crate::mixed::Mixed;
use crate::puzzle::{all_solutions, plain, queens};
use shared::cover::{Finder, Model, Solver};
use shared::random::Rng;

fn finders(model: &Model, seed: u64) -> [Finder<'_>; 2] {
    [Finder::automatic(model), Finder::learning_only(model)].map(|finder| finder.seed(seed))
}

/// A planted puzzle that may have lost its solution, and may have options chosen in advance.
fn damaged(rng: &mut Rng, primary: usize, options: usize, length: usize) -> Mixed {
    let secondary = rng.below(primary / 2 + 1);
    let mut puzzle = Mixed::planted(rng, primary, secondary, options, length);
    puzzle
        .options
        .truncate(options - rng.below(options / 4 + 1));
    if secondary > 0 && rng.chance(0.3) {
        puzzle.options[0] = vec![(primary, rng.below(2).checked_sub(1))];
    }
    puzzle.chosen = (0..rng.below(6).saturating_sub(3)).collect();
    puzzle
}

#[test]
fn tiny_puzzles_have_the_solutions_of_brute_force() {
    let (mut rng, mut impossible) = (Rng::new(1), 0);
    for seed in 0..150 {
        let (primary, length) = (rng.range(3..=7), rng.range(1..=3));
        let puzzle = damaged(&mut rng, primary, 10, length);
        let expected = puzzle.brute_force();
        impossible += usize::from(expected.is_empty());
        for mut finder in finders(&puzzle.model(), seed) {
            assert_eq!(finder.up_to(usize::MAX), expected, "{puzzle:?}");
            assert_eq!(finder.up_to(2).len(), expected.len().min(2));
            assert_eq!(finder.up_to(0).len(), 0);
        }
    }
    assert!((35..115).contains(&impossible), "{impossible}");
}

#[test]
fn searches_that_restart_and_forget_lose_no_solution() {
    let (mut rng, mut impossible, mut long) = (Rng::new(2), 0, 0);
    for seed in 0..45 {
        let (primary, options, length) = [(48, 90, 3), (60, 170, 4), (60, 330, 5)][seed % 3];
        let puzzle = damaged(&mut rng, primary, options, length);
        let model = puzzle.model();
        let expected = all_solutions(&mut Solver::automatic(&model));
        for mut finder in finders(&model, seed as u64) {
            assert_eq!(finder.up_to(usize::MAX), expected, "{puzzle:?}");
            long += usize::from(finder.effort().nodes > 2000);
        }
        impossible += usize::from(expected.is_empty());
    }
    assert!(
        impossible > 8 && impossible < 40 && long > 3,
        "{impossible} {long}"
    );
}

#[test]
fn both_searches_together_find_each_solution_once() {
    for mut finder in finders(&queens(10), 0) {
        assert_eq!(finder.up_to(usize::MAX).len(), 724);
    }
}

#[test]
fn a_model_with_no_primary_item_has_one_solution() {
    for mut finder in finders(&plain(0, 1, &[&[0], &[]]), 0) {
        assert_eq!(finder.up_to(2), [[0; 0]]);
    }
}

#[test]
fn a_seed_fixes_the_solution_of_many_queens() {
    let model = queens(88);
    let [one, again, other] =
        [1, 1, 2].map(|seed| Finder::automatic(&model).seed(seed).first().unwrap());
    assert!(one == again && one != other);
    let mut check = model.clone();
    one.iter().for_each(|&option| check.choose(option).unwrap());
    assert_eq!((one.len(), Solver::automatic(&check).count()), (88, 1));
}

#[test]
fn options_of_one_length_cannot_cover_a_remainder() {
    let mut rng = Rng::new(3);
    for length in [2, 3, 5] {
        let items = 20 * length + 1;
        let mut model = Model::new(items, 0).unwrap();
        for _ in 0..20 * items {
            model
                .add_option(rng.permutation(items).into_iter().take(length))
                .unwrap();
        }
        assert_eq!(Finder::automatic(&model).first(), None);
    }
}

#[test]
fn pigeons_need_as_many_holes() {
    for holes in [29, 30] {
        let mut model = Model::new(30, holes).unwrap();
        for pair in 0..30 * holes {
            model.add_option([pair % 30, 30 + pair / 30]).unwrap();
        }
        assert_eq!(Finder::automatic(&model).first().is_some(), holes == 30);
    }
}

#[test]
fn learning_with_multiplicities_loses_no_solution() {
    let (mut rng, mut impossible, mut long) = (Rng::new(4), 0, 0);
    for seed in 0..60 {
        let (primary, options, length) = [(20, 40, 3), (30, 70, 4), (24, 60, 5)][seed % 3];
        let mut puzzle = damaged(&mut rng, primary, options, length);
        for bounds in &mut puzzle.bounds {
            *bounds = [(1, 1), (1, 1), (2, 2), (1, 2), (0, 2), (2, 3)][rng.below(6)];
        }
        let model = puzzle.model();
        let expected = all_solutions(&mut Solver::automatic(&model));
        for mut finder in finders(&model, seed as u64) {
            assert_eq!(finder.up_to(usize::MAX), expected, "{puzzle:?}");
            long += usize::from(finder.effort().nodes > 200);
        }
        impossible += usize::from(expected.is_empty());
    }
    assert!(
        (8..52).contains(&impossible) && long > 10,
        "{impossible} {long}"
    );
}

#[test]
fn a_multiplicity_does_not_turn_off_learning() {
    let mut model = queens(88);
    model.set_multiplicity(0, 1..=2).unwrap();
    let first = Solver::automatic(&model).within(200_000, Solver::first);
    assert_eq!(first.unwrap().unwrap().len(), 88);
}

#[test]
fn a_count_refutes_what_learning_cannot() {
    // Each hole takes two pigeons, which is one place too few.
    let (pigeons, holes) = (21, 10);
    let mut model = Model::new(pigeons + holes, 0).unwrap();
    for hole in pigeons..pigeons + holes {
        model.set_multiplicity(hole, 0..=2).unwrap();
        (0..pigeons).for_each(|pigeon| _ = model.add_option([pigeon, hole]).unwrap());
    }
    assert_eq!(
        Solver::automatic(&model).within(20_000_000, Solver::first),
        Ok(None)
    );
}

#[test]
fn empty_jigsaws_are_filled() {
    let digit = |cell: usize| (cell / 16 * 4 + cell / 64 + cell) % 16;
    for seed in 0..4 {
        // Near cells with the same digit swap their boxes, so one solution stays.
        let rng = &mut Rng::new(seed);
        let mut regions = Vec::from_iter((0..256).map(|cell| cell / 64 * 4 + cell % 16 / 4));
        for _ in 0..20_000 {
            let (one, other) = (rng.below(256), rng.below(256));
            let distance = (one / 16).abs_diff(other / 16) + (one % 16).abs_diff(other % 16);
            if digit(one) == digit(other) && distance <= 4 {
                regions.swap(one, other);
            }
        }
        let mut model = Model::new(4 * 256, 0).unwrap();
        for (cell, digit) in (0..4096).map(|option| (option / 16, option % 16)) {
            let units = [16 + cell / 16, 32 + cell % 16, 48 + regions[cell]];
            let items = units.map(|unit| 16 * unit + digit);
            model.add_option(items.into_iter().chain([cell])).unwrap();
        }
        let found = Solver::automatic(&model).within(3_000_000, |it| it.up_to(2));
        assert_eq!(found.map(|it| it.len()), Ok(2), "seed {seed}");
    }
}
