//! The interval on synthetic gaps whose true median is known.

use super::*;
use fastrand::Rng;
use std::f64::consts::PI;

const TRIALS: usize = 1000;

type Shape = fn(&mut Rng) -> f64;

/// Distributions of a log-ratio, each with a median of 0.
const SHAPES: [(&str, Shape); 4] = [
    ("even", |rng| rng.f64() - 0.5),
    ("with no mean", |rng| (PI * (rng.f64() - 0.5)).tan()),
    ("with one heavy tail", |rng| 1.0 / (1.0 - rng.f64()) - 2.0),
    ("cut off by a time limit", |rng| {
        (1.0 / (1.0 - rng.f64()) - 2.0).min(1.0)
    }),
];

fn spread(gaps: impl IntoIterator<Item = f64>) -> Option<Spread> {
    let gap = |behind: f64| Gap {
        behind,
        is_clear: behind.abs() > 0.05,
    };
    Spread::of(&gaps.into_iter().map(gap).collect::<Vec<_>>(), 0.01, 0.1)
}

/// The share of trials in which `test` holds.
fn share(count: usize, gap: impl Fn(&mut Rng) -> f64, test: impl Fn(Spread) -> bool) -> f64 {
    let mut rng = Rng::with_seed(count as u64);
    let trials = (0..TRIALS).map(|_| spread((0..count).map(|_| gap(&mut rng))).unwrap());
    trials.filter(|&spread| test(spread)).count() as f64 / TRIALS as f64
}

#[test]
fn the_interval_covers_the_median_whatever_the_tails() {
    for (name, shape) in SHAPES {
        for count in [8, 12, 30, 100] {
            let covers = |spread: Spread| spread.interval[0] <= 0.0 && 0.0 <= spread.interval[1];
            let covered = share(count, shape, covers);
            assert!(covered >= 0.98, "{covered} of {count} gaps {name}");
        }
    }
}

#[test]
fn luck_is_seldom_called_a_gain() {
    let is_decided = |spread: Spread| matches!(spread.finding, Finding::Better | Finding::Worse);
    for (name, shape) in SHAPES {
        assert!(share(30, shape, is_decided) <= 0.015, "{name}");
        let depends = share(30, shape, |spread| spread.finding == Finding::Depends);
        assert!(depends >= 0.98, "{name}");
    }
}

#[test]
fn a_real_gain_shows_through_rare_disasters() {
    let gap = |rng: &mut Rng| match rng.usize(..10) {
        0 => 10.0,
        _ => -rng.f64() - 0.1,
    };
    assert!(share(30, gap, |spread| spread.finding == Finding::Better) >= 0.98);
}

#[test]
fn only_a_narrow_interval_shows_sameness() {
    let finding = |gaps: [f64; 4]| spread(gaps.repeat(3)).unwrap().finding;
    assert_eq!(finding([0.0, 0.02, -0.02, 0.0]), Finding::Same);
    assert_eq!(finding([0.0, 0.0, 0.0, 3.0]), Finding::Unclear);
    let noisy = [-0.4, 0.4].repeat(6).into_iter().map(|behind| Gap {
        behind,
        is_clear: false,
    });
    let noisy = Spread::of(&noisy.collect::<Vec<_>>(), 0.01, 0.1).unwrap();
    assert_eq!((noisy.finding, noisy.wins), (Finding::Unclear, 6));
}

#[test]
fn the_cuts_match_the_sign_tests_table() {
    for count in 0..FEWEST_INPUTS {
        assert!(spread(vec![1.0; count]).is_none());
    }
    for (count, upsets) in [(FEWEST_INPUTS, 0), (12, 1), (20, 3), (30, 7), (100, 36)] {
        assert_eq!(upsets_allowed(count), Some(upsets));
    }
    // The normal approximation gives 5000 − 2.576 × 50 − ½.
    assert_eq!(upsets_allowed(10_000), Some(4870));
}
