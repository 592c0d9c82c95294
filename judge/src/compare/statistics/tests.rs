//! The intervals on synthetic samples whose true ratio is known.

use super::*;
use fastrand::Rng;

/// Times around `centre` with 5% noise, one in twenty of them disturbed by up to 4×.
fn sample(rng: &mut Rng, centre: f64, count: usize) -> Vec<f64> {
    let mut time = || {
        let normal = (0..12).map(|_| rng.f64()).sum::<f64>() - 6.0;
        let disturbance = if rng.f64() < 0.05 {
            1.0 + 3.0 * rng.f64()
        } else {
            1.0
        };
        centre * (0.05 * normal).exp() * disturbance
    };
    (0..count).map(|_| time()).collect()
}

/// In how many of 1000 trials `test` holds, for a true ratio of `truth`.
fn hits(truth: f64, count: usize, test: impl Fn(&[f64], &[f64]) -> bool) -> usize {
    let mut rng = Rng::with_seed(count as u64);
    (0..1000)
        .filter(|_| {
            test(
                &sample(&mut rng, 10.0 * truth, count),
                &sample(&mut rng, 10.0, count),
            )
        })
        .count()
}

#[test]
fn intervals_cover_the_true_ratio() {
    for method in [Ratio::paired, Ratio::unpaired] {
        for count in [2, 5, 10, 40] {
            let covers = |a: &[f64], b: &[f64]| {
                method(a, b)
                    .interval
                    .is_some_and(|[low, high]| low <= 1.5 && 1.5 <= high)
            };
            let covered = hits(1.5, count, covers);
            assert!(covered >= 975, "{covered} with {count} samples");
        }
    }
}

#[test]
fn equal_programs_tie_and_a_tenth_is_told_apart() {
    let differs = |a: &[f64], b: &[f64]| Ratio::paired(a, b).is_measurable(NOISE_FLOOR);
    assert!(hits(1.0, 60, differs) <= 5);
    assert!(hits(1.1, 60, differs) >= 990);
    assert!(hits(1.0 / 1.1, 60, differs) >= 990);
}

#[test]
fn stopping_once_tight_invents_few_differences() {
    let stops_on_a_difference = |a: &[f64], b: &[f64]| {
        let mut ratios = (10..=a.len())
            .step_by(5)
            .map(|rounds| Ratio::paired(&a[..rounds], &b[..rounds]));
        ratios
            .find(Ratio::is_tight)
            .is_some_and(|ratio| ratio.is_measurable(NOISE_FLOOR))
    };
    assert!(hits(1.0, 150, stops_on_a_difference) <= 10);
}

#[test]
fn pairing_cancels_a_drifting_machine() {
    let reference: Vec<f64> = (0..20).map(|round| 10.0 + f64::from(round)).collect();
    let times: Vec<f64> = reference.iter().map(|time| time * 1.05).collect();
    let paired = Ratio::paired(&times, &reference);
    assert!(
        (paired.value - 1.05).abs() < 1e-9
            && paired.is_tight()
            && paired.is_measurable(NOISE_FLOOR)
    );
    assert!(!Ratio::unpaired(&times, &reference).is_measurable(NOISE_FLOOR));
}

#[test]
fn one_sample_proves_nothing() {
    let ratio = Ratio::paired(&[977.0], &[0.0]);
    assert!(ratio.value.is_finite() && ratio.interval.is_none());
    assert!(!ratio.is_measurable(NOISE_FLOOR) && !ratio.is_tight());
}

#[test]
fn a_wide_interval_is_no_tie() {
    let wide = Ratio::paired(&[140.0, 160.0], &[10.0, 10.0]);
    assert!(!wide.is_measurable(NOISE_FLOOR) && !wide.is_tie());
    assert!(Ratio::paired(&[10.0, 10.1, 9.9, 10.0], &[10.0; 4]).is_tie());
}

#[test]
fn quantiles_match_the_published_tables() {
    for (freedom, quantile) in [(10, 3.169), (20, 2.845), (120, 2.617)] {
        assert!((student_t(freedom) / quantile - 1.0).abs() < 0.005);
    }
}
