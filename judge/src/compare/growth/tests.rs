//! The fits on synthetic times whose true law is known.

use super::*;
use fastrand::Rng;

const TRIALS: u64 = 30;

/// The curves fitted to `time` at `sizes`, each time being off by up to the share `noise`.
fn fits(sizes: &[f64], noise: f64, time: impl Fn(f64) -> f64) -> Vec<Option<Curve>> {
    let fit = |seed| {
        let mut rng = Rng::with_seed(seed);
        let mut point = |size| (size, time(size) * (noise * (2.0 * rng.f64() - 1.0)).exp());
        Curve::fit(&sizes.iter().map(|&size| point(size)).collect::<Vec<_>>())
    };
    (0..TRIALS).map(fit).collect()
}

fn ladder() -> Vec<f64> {
    (8..26).map(|power| 1.5_f64.powi(power)).collect()
}

fn steps(last: u32) -> Vec<f64> {
    (1..=last).map(f64::from).collect()
}

fn is_near(value: f64, truth: f64, share: f64) -> bool {
    (value / truth - 1.0).abs() <= share
}

#[test]
fn a_power_is_found_behind_any_start_up() {
    for (exponent, startup) in [(1.0, 1.0), (2.0, 20.0), (3.0, 1.0)] {
        let time = |size: f64| startup + 1000.0 * (size / 30_000.0).powf(exponent);
        for curve in fits(&ladder(), 0.05, time) {
            let curve = curve.unwrap();
            assert!(matches!(curve.law, Law::Power(found) if is_near(found, exponent, 0.05)));
            assert!(is_near(curve.size_at(time(60_000.0)), 60_000.0, 0.1));
        }
    }
}

#[test]
fn an_exponential_is_found() {
    let time = |size: f64| 1.0 + 1e-3 * 2.0_f64.powf(size);
    for curve in fits(&steps(20), 0.05, time) {
        let curve = curve.unwrap();
        assert!(matches!(curve.law, Law::Exponential(base) if is_near(base, 2.0, 0.03)));
        assert!(is_near(curve.size_at(time(24.0)), 24.0, 0.02));
    }
}

#[test]
fn noise_makes_a_law_unclear_rather_than_wrong() {
    let powers = fits(&steps(12), 0.4, |size| 1.0 + 0.01 * size.powi(4));
    let exponentials = fits(&steps(12), 0.4, |size| 1.0 + 0.1 * 1.8_f64.powf(size));
    let is_power = |curve: &&Curve| matches!(curve.law, Law::Power(_));
    let wrong = powers.iter().flatten().filter(|it| !is_power(it)).count()
        + exponentials.iter().flatten().filter(is_power).count();
    assert!(wrong <= 1, "{wrong} of {}", 2 * TRIALS);
}

#[test]
fn a_late_and_noisy_exponential_is_not_taken_for_a_steep_power() {
    for curve in fits(&steps(26), 0.2, |size| 1.0 + 1e-5 * 2.0_f64.powf(size)) {
        assert!(matches!(curve.unwrap().law, Law::Exponential(base) if is_near(base, 2.0, 0.1)));
    }
}

#[test]
fn what_follows_no_law_gets_none() {
    let shapes: [fn(f64) -> f64; 4] = [
        |_| 1.5,
        |size| 1000.0 / size,
        |size| if size < 7.0 { 1.0 } else { 300.0 },
        |size| if size < 12.0 { 1.0 } else { 300.0 },
    ];
    for shape in shapes {
        assert!(fits(&steps(12), 0.1, shape).iter().all(Option::is_none));
    }
    for last in 0..4 {
        assert!(fits(&steps(last), 0.0, |size| size * size)[0].is_none());
    }
}
