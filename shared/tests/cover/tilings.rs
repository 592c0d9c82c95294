//! Models large enough for sweeps, prices, probes and threads, against plain searches and formulas.

use crate::mixed::Mixed;
use crate::packing::{PENTOMINOES, SOMA};
use crate::puzzle::{queens, sorted, visit_all};
use shared::cover::{Model, Shape, Solver, Team};
use shared::random::Rng;
use std::ops::ControlFlow::Continue;

/// Tilings of a board whose cells are numbered at random. A piece may be limited in number.
fn tiling(
    pieces: &[(&str, Option<(usize, usize)>)],
    rows: usize,
    columns: usize,
    rng: &mut Rng,
) -> Model {
    let cells = rng.permutation(rows * columns);
    let limited = pieces.iter().filter(|piece| piece.1.is_some()).count();
    let mut model = Model::new(cells.len() + limited, 0).unwrap();
    let mut items = cells.len()..;
    for &(picture, bounds) in pieces {
        let item = bounds.and_then(|_| items.next());
        if let Some((item, (least, most))) = item.zip(bounds) {
            model.set_multiplicity(item, least..=most).unwrap();
        }
        for placed in Shape::new(picture).on_board(rows, columns) {
            let placed = placed.iter().map(|&cell| cells[cell]);
            model.add_option(placed.chain(item)).unwrap();
        }
    }
    model
}

fn dominoes(rows: usize, columns: usize) -> Model {
    tiling(&[("##", None)], rows, columns, &mut Rng::new(1))
}

/// A model of one of four kinds, with thousands of solutions.
fn middling(kind: usize, rng: &mut Rng) -> Model {
    match kind % 4 {
        0 => tiling(&[("##", None), ("##/#", None)], 4, 5, rng),
        1 => tiling(
            &[
                ("##", Some((2, 5))),
                ("##/#", Some((0, 4))),
                ("#", Some((1, 1))),
            ],
            4,
            4,
            rng,
        ),
        2 => Mixed::planted(rng, 16, 4, 90, 2).model(),
        _ => queens(10),
    }
}

#[test]
fn counts_pass_128_bits() {
    // The tilings of 2 × n are the Fibonacci numbers, and this is the 301st.
    let fibonacci = "359579325206583560961765665172189099052367214309267232255589801";
    let model = dominoes(2, 300);
    let mut solver = Solver::automatic(&model);
    assert_eq!(solver.count_exactly().to_string(), fibonacci);
    assert_eq!(solver.count_at_most(u128::MAX - 1), u128::MAX - 1);

    let mut independent = Model::new(100, 0).unwrap();
    for option in 0..1000 {
        independent.add_option([option % 100]).unwrap();
    }
    let googol = Solver::automatic(&independent).count_exactly();
    assert_eq!(googol.to_string(), format!("1{}", "0".repeat(100)));
}

#[test]
fn every_method_and_number_of_threads_agrees_with_visiting() {
    let rng = &mut Rng::new(2);
    for kind in 0..16 {
        let mut model = middling(kind, rng);
        let spread = [1000, 3][kind / 4 % 2];
        let costs: Vec<_> = (0..model.option_count())
            .map(|_| rng.below(spread) as u64)
            .collect();
        for (option, &cost) in costs.iter().enumerate() {
            model.set_cost(option, cost).unwrap();
        }
        let mut solutions = Vec::new();
        Team::new(&model, 1 + kind % 3).for_each(|options| {
            let cost: u64 = options.iter().map(|&option| costs[option]).sum();
            solutions.push((u128::from(cost), sorted(options)));
            Continue(())
        });
        let least = solutions.iter().min().unwrap().0;
        for (threads, memory) in [(1, 1 << 20), (1, 0), (3, 0), (3, 4000)] {
            let mut solver = Solver::automatic(&model);
            solver.use_threads(threads);
            solver.limit_memory(memory);
            assert_eq!(solver.count_exactly(), (solutions.len() as u128).into());
            assert_eq!(solver.count_at_most(700), 700.min(solutions.len() as u128));
            let cheapest = solver.cheapest_cover().unwrap();
            assert!(
                cheapest.0 == least && solutions.contains(&cheapest),
                "kind {kind}"
            );
        }
    }
}

#[test]
fn a_long_narrow_model_has_its_cheapest_cover_found() {
    let (rng, columns) = (&mut Rng::new(3), 150);
    let mut model = tiling(
        &[("###/.#", None), ("###/#", None), ("#", None)],
        3,
        columns,
        rng,
    );
    for option in 0..model.option_count() {
        model.set_cost(option, rng.below(1000) as u64).unwrap();
    }
    let mut solver = Solver::automatic(&model);
    let cheapest = solver.within(1_000_000, Solver::cheapest_cover).unwrap();
    assert!(cheapest.unwrap().1.len() >= 3 * columns / 4);
}

/// `size` people are each given one of as many jobs.
fn assignment(size: usize, mut cost: impl FnMut(usize, usize) -> u64) -> Model {
    let mut model = Model::new(2 * size, 0).unwrap();
    for (person, job) in (0..size * size).map(|pair| (pair / size, pair % size)) {
        let option = model.add_option([person, size + job]).unwrap();
        model.set_cost(option, cost(person, job)).unwrap();
    }
    model
}

#[test]
fn costs_that_are_close_or_have_a_huge_common_part_are_still_bounded() {
    // By the rearrangement inequality, the first person gets the last job, and so on.
    let least: u128 = (0..25).map(|person| person * (24 - person)).sum();
    for common in [0, 1 << 55] {
        let model = assignment(25, |person, job| common + (person * job) as u64);
        let cheapest = Solver::automatic(&model).within(20_000, Solver::cheapest_cover);
        assert_eq!(
            cheapest.unwrap().unwrap().0,
            least + 25 * u128::from(common)
        );
    }
}

#[test]
fn a_small_tree_is_not_searched_again_for_each_target() {
    // Langford's nine pairs cannot be arranged, which no bound shows.
    let (rng, mut langford) = (&mut Rng::new(5), Model::new(27, 0).unwrap());
    for gap in 2..=10 {
        for place in 0..18 - gap {
            let option = langford.add_option([16 + gap, place, place + gap]).unwrap();
            langford
                .set_cost(option, u64::MAX >> rng.below(64))
                .unwrap();
        }
    }
    let mut solver = Solver::automatic(&langford);
    solver.limit_memory(0);
    assert_eq!(solver.cheapest_cover(), None);
    assert!(solver.effort().updates < 300_000, "{:?}", solver.effort());
}

#[test]
fn a_count_that_is_too_wide_for_the_memory_is_divided() {
    // Half way, 15 rooks leave 6,435 sets of columns, which do not fit.
    let mut model = Model::new(30, 0).unwrap();
    for square in 0..225 {
        model.add_option([square / 15, 15 + square % 15]).unwrap();
    }
    let mut solver = Solver::automatic(&model);
    solver.limit_memory(400_000);
    assert_eq!(
        solver.within(5_000_000, Solver::count),
        Ok((1..=15).product())
    );
}

#[test]
fn dead_ends_do_not_hold_parts_together() {
    // Ten boards for six rooks each. The options that join them take all the columns of one, and
    // so leave its rows no square.
    let (rng, mut model) = (&mut Rng::new(6), Model::new(10 * 12, 0).unwrap());
    for board in (0..120).step_by(12) {
        for square in 0..36 {
            model
                .add_option([board + square / 6, board + 6 + square % 6])
                .unwrap();
        }
        for _ in 0..20 {
            let elsewhere = (0..3)
                .map(|third| (board + 18 + 36 * third + 12 * rng.below(3) + rng.below(6)) % 120);
            model
                .add_option((board + 6..board + 12).chain(elsewhere))
                .unwrap();
        }
    }
    let count = Solver::automatic(&model).within(200_000, Solver::count_exactly);
    assert_eq!(count, Ok(720u128.pow(10).into()));
}

#[test]
fn a_count_that_ends_as_a_search_wastes_little_on_other_methods() {
    let once = PENTOMINOES.split(' ').map(|it| (it, Some((1, 1))));
    let pieces: Vec<_> = once.collect();
    let rng = &mut Rng::new(1);
    for (rows, columns, count) in [[(4, 15, 1472), (6, 10, 9356)]; 2].concat() {
        let model = tiling(&pieces, rows, columns, rng);
        let (mut plain, mut racing) = (Solver::automatic(&model), Solver::automatic(&model));
        assert_eq!(visit_all(&mut plain), count);
        assert_eq!(racing.count(), count);
        let ratio = racing.effort().nodes as f64 / plain.effort().nodes as f64;
        assert!(ratio < 1.2, "{ratio} on {rows} x {columns}");
    }
}

#[test]
fn a_budget_stops_each_question_and_memory_decides_the_method() {
    let mut model = dominoes(10, 10);
    let mut solver = Solver::automatic(&model);
    assert_eq!(solver.within(100_000, Solver::count), Ok(258_584_046_368));
    for nodes in [0, 1, 1000, 5000] {
        let before = solver.effort().nodes;
        assert!(solver.within(nodes, Solver::count_exactly).is_err());
        assert!(solver.within(nodes, |it| it.estimate_search(1)).is_err());
        assert!(solver.effort().nodes - before < 2 * nodes + 2000);
    }
    solver.limit_memory(1000);
    assert!(solver.within(100_000, Solver::count_exactly).is_err());
    assert_eq!(solver.count_at_most(20_000), 20_000);
    drop(solver);

    model.set_cost(0, 1).unwrap();
    assert!(Solver::automatic(&model)
        .within(0, Solver::cheapest_cover)
        .is_err());
}

#[test]
fn progress_is_reported_for_a_count() {
    let (model, mut reports) = (queens(12), Vec::new());
    let mut solver = Solver::automatic(&model);
    solver.watch(|progress| reports.push(progress));
    assert_eq!(solver.count_exactly(), 14_200.into());
    drop(solver);
    assert!(reports
        .windows(2)
        .all(|pair| pair[0].nodes <= pair[1].nodes));
    assert!((0.9..=1.0).contains(&reports.last().unwrap().fraction));
}

#[test]
fn an_estimate_is_within_its_error_on_any_number_of_threads() {
    let rng = &mut Rng::new(4);
    let limited = tiling(&[("##", Some((10, 14))), ("##/#", None)], 6, 6, rng);
    for model in [dominoes(10, 10), limited] {
        let mut solver = Solver::automatic(&model);
        let count = solver.count_exactly().to_u128().unwrap() as f64;
        let alone = solver.estimate_search(5);
        assert!(
            (alone.solutions - count).abs() < 4.0 * alone.solutions_error,
            "{alone:?} of {count}"
        );
        assert!(
            alone.solutions_error < count / 2.0 && alone.seconds > 0.0,
            "{alone:?}"
        );
        let mut shared = Solver::automatic(&model);
        shared.count_exactly();
        shared.use_threads(3);
        assert_eq!(shared.estimate_search(5).solutions, alone.solutions);
    }
}

#[test]
fn shapes_have_the_known_numbers_of_placements() {
    let placements = |picture| Shape::new(picture).on_board(6, 10).len();
    assert_eq!(PENTOMINOES.split(' ').map(placements).sum::<usize>(), 2056);
    let placements = |picture| Shape::new(picture).in_box(3, 3, 3).len();
    assert_eq!(SOMA.split(' ').map(placements).sum::<usize>(), 688);
    assert!(
        Shape::new("..").on_board(2, 2).is_empty() && Shape::new("#").on_board(0, 3).is_empty()
    );
}

#[test]
fn a_tree_is_counted_and_costed_however_it_branches() {
    // The matchings of a random tree: each node is alone, at a cost of 1, or paired with a neighbour.
    let (rng, nodes) = (&mut Rng::new(7), 150);
    let (names, mut model) = (rng.permutation(nodes), Model::new(nodes, 0).unwrap());
    let (mut free, mut paired) = (vec![1u128; nodes], vec![0u128; nodes]);
    let (mut is_used, mut alone) = (vec![false; nodes], nodes as u128);
    for node in (0..nodes).rev() {
        let single = model.add_option([names[node]]).unwrap();
        model.set_cost(single, 1).unwrap();
        if node > 0 {
            let (parent, all) = (rng.below(node), free[node] + paired[node]);
            model.add_option([names[node], names[parent]]).unwrap();
            paired[parent] = paired[parent] * all + free[parent] * free[node];
            free[parent] *= all;
            if !is_used[node] && !std::mem::replace(&mut is_used[parent], true) {
                alone -= 2;
            }
        }
    }
    let mut solver = Solver::automatic(&model);
    assert_eq!(
        solver.within(50_000, Solver::count),
        Ok(free[0] + paired[0])
    );
    assert_eq!(
        solver
            .within(50_000, Solver::cheapest_cover)
            .unwrap()
            .unwrap()
            .0,
        alone
    );
}

#[test]
fn a_model_with_costs_and_no_cover_is_refuted_as_by_first() {
    // Langford's thirteen pairs cannot be arranged, by a parity that no bound sees.
    let (rng, mut langford) = (&mut Rng::new(8), Model::new(39, 0).unwrap());
    for gap in 2..=14 {
        for place in 0..26 - gap {
            let option = langford.add_option([24 + gap, place, place + gap]).unwrap();
            langford.set_cost(option, rng.below(1000) as u64).unwrap();
        }
    }
    let mut solver = Solver::automatic(&langford);
    assert_eq!(solver.within(5000, Solver::cheapest_cover), Ok(None));
}
