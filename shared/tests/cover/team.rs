//! Searching on several threads.

use crate::puzzle::{all_solutions, queens, solvers, sorted};
use shared::cover::{Model, Solver, Team};
use std::ops::ControlFlow::{Break, Continue};

/// Ten queens, among so many forced options that the links are used.
fn queens_on_links() -> Model {
    const FORCED: usize = 20_000;
    let mut model = Model::new(20 + FORCED, 40).unwrap();
    for (row, column) in (0..100).map(|cell| (cell / 10, cell % 10)) {
        let items = [row, 10 + column, 20 + row + column, 50 + row - column];
        model.add_option(items.map(|item| FORCED + item)).unwrap();
    }
    let forced = model.add_option(0..FORCED).unwrap();
    model.choose(forced).unwrap();
    model
}

#[test]
fn threads_find_each_solution_once() {
    for model in [queens(11), queens_on_links()] {
        let expected = all_solutions(&mut Solver::automatic(&model));
        for threads in [0, 1, 2, 5] {
            let (mut team, mut found) = (Team::new(&model, threads), Vec::new());
            team.for_each(|solution| {
                found.push(sorted(solution));
                Continue(())
            });
            found.sort();
            assert!(found == expected, "{threads} threads");
            let mut solver = Solver::automatic(&model);
            solver.use_threads(threads);
            assert_eq!(solver.count(), expected.len() as u128);
        }
    }
}

#[test]
fn a_limit_or_a_break_stops_every_thread() {
    let endless = queens(24);
    let mut solver = Solver::automatic(&endless);
    solver.use_threads(3);
    for limit in [0, 1, 3000] {
        assert_eq!(solver.count_at_most(limit), limit);
    }
    let (mut seen, caller) = (0, std::thread::current().id());
    solver.for_each(|_| {
        assert_eq!(std::thread::current().id(), caller);
        seen += 1;
        if seen == 3000 {
            Break(())
        } else {
            Continue(())
        }
    });
    assert_eq!(seen, 3000);
}

#[test]
fn a_panic_in_the_visitor_reaches_the_caller() {
    let search = || {
        let mut seen = 0;
        Team::new(&queens(24), 3).for_each(|_| {
            seen += 1;
            assert!(seen < 1000, "planted");
            Continue(())
        });
    };
    assert!(std::panic::catch_unwind(search).is_err());
}

#[test]
fn progress_rises_towards_the_whole() {
    let model = queens(12);
    for threads in [1, 2] {
        let mut reports = Vec::new();
        let mut team = Team::new(&model, threads);
        team.watch(|progress| reports.push(progress));
        team.for_each(|_| Continue(()));
        let nodes = team.effort().nodes;
        drop(team);
        for pair in reports.windows(2) {
            assert!(pair[0].nodes <= pair[1].nodes && pair[0].solutions <= pair[1].solutions);
        }
        for report in &reports {
            let truth = report.nodes as f64 / nodes as f64;
            assert!(
                (report.fraction - truth).abs() < 0.2,
                "{report:?} at {truth}"
            );
        }
        assert!(reports.last().unwrap().fraction > 0.9);
    }
}

#[test]
fn every_question_keeps_to_a_budget_and_reports_progress_on_any_threads() {
    // Too hard for any question to be settled within the budget.
    let rng = &mut shared::random::Rng::new(1);
    let mut puzzle = crate::mixed::Mixed::planted(rng, 200, 0, 1500, 8);
    puzzle.costs.fill_with(|| rng.below(100) as u64);
    let model = puzzle.model();
    let questions: [fn(&mut Solver<'_>); 7] = [
        |it| _ = it.first(),
        |it| _ = it.count(),
        |it| _ = it.count_exactly(),
        |it| _ = it.count_at_most(2),
        |it| _ = it.cheapest_cover(),
        |it| _ = it.estimate_search(1),
        |it| it.for_each(|_| Continue(())),
    ];
    for (number, question) in questions.into_iter().enumerate() {
        for threads in [1, 2] {
            let (sender, reports) = std::sync::mpsc::channel();
            let [(_, links), _, (_, automatic)] = solvers(&model);
            for mut solver in [links, automatic] {
                let sender = sender.clone();
                solver.use_threads(threads);
                solver.watch(move |progress| sender.send(progress).unwrap());
                assert!(solver.within(4000, question).is_err(), "question {number}");
                assert!(solver.effort().nodes < 8000, "question {number}");
                assert!(reports.try_iter().count() > 0, "question {number}");
            }
        }
    }
}

#[test]
fn the_obvious_calls_are_the_fast_ones() {
    let model = queens(88);
    let firsts = [(1, 1), (1, 1), (2, 1), (1, 3)].map(|(seed, threads)| {
        let mut solver = Solver::automatic(&model);
        solver.use_seed(seed);
        solver.use_threads(threads);
        solver.within(1_000_000, Solver::first).unwrap().unwrap()
    });
    assert!(firsts[0] == firsts[1] && firsts[0] != firsts[2] && firsts[3].len() == 88);
}

#[test]
fn any_number_of_threads_may_be_asked_for() {
    let model = queens(6);
    let mut solver = Solver::automatic(&model);
    solver.use_threads(usize::MAX);
    assert_eq!(crate::puzzle::visit_all(&mut solver), 4);
}
