//! Searching on several threads.

use crate::puzzle::{all_solutions, queens, sorted};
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
            assert_eq!(team.count_up_to(u128::MAX), expected.len() as u128);
        }
    }
}

#[test]
fn a_limit_or_a_break_stops_every_thread() {
    let endless = queens(24);
    let mut team = Team::new(&endless, 3);
    for limit in [0, 1, 3000] {
        assert_eq!(team.count_up_to(limit), limit);
    }
    let mut seen = 0;
    team.for_each(|_| {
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
        assert_eq!(team.count_up_to(u128::MAX), 14_200);
        let nodes = team.effort().nodes;
        drop(team);
        for pair in reports.windows(2) {
            assert!(pair[0].nodes < pair[1].nodes && pair[0].solutions <= pair[1].solutions);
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
