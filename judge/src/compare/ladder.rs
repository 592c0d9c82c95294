//! Choosing the sizes at which to time the entries.
//!
//! The sizes first climb in equal ratios, and an entry stops at its first failure. An exponential
//! can leap from nothing to the time limit in one such step, so steep steps are then halved.

use super::measure::Bench;
use super::supply::Supply;
use super::trend::Trend;
use crate::plan::Sizes;
use crate::sort;
use crate::terminal::progress;
use anyhow::Result;

/// A range with no more sizes than twice this is tried whole.
const STEPS: u32 = 12;
/// A step is steep if some entry's time grows by more than this factor.
const STEEP: f64 = 3.0;
const MOST_HALVINGS: usize = 8;

/// Runs each entry once on `per_size` inputs of each size that it reaches. Returns whether the
/// budget allowed the whole climb.
pub fn climb(bench: &mut Bench, supply: &mut Supply, sizes: Sizes, per_size: u64) -> Result<bool> {
    let spinner = progress::spinner("Growing");
    let mut pending = first_sizes(sizes);
    for halving in 0..=MOST_HALVINGS {
        for size in pending {
            if bench.is_out_of_time() && !bench.inputs.is_empty() {
                return Ok(halving > 0);
            }
            spinner.set_message(format!("Growing: size {size}"));
            for _ in 0..per_size {
                let trends = trends(bench).enumerate();
                let running = trends.filter(|(_, trend)| trend.reaches(size));
                let running: Vec<usize> = running.map(|(who, _)| who).collect();
                if !running.is_empty() {
                    let case = bench.add(supply.draw(size)?)?;
                    running
                        .into_iter()
                        .for_each(|who| bench.first_run(who, case, None));
                }
            }
        }
        pending = sort::distinct(trends(bench).flat_map(steep_middles));
        pending.retain(|size| !bench.sizes().contains(size));
    }
    Ok(true)
}

fn trends<'a>(bench: &'a Bench) -> impl Iterator<Item = Trend> + 'a {
    let sizes = bench.sizes();
    bench
        .cells
        .iter()
        .map(move |cells| Trend::of(&sizes, cells))
}

fn first_sizes(Sizes { least, most }: Sizes) -> Vec<u64> {
    if most - least < u64::from(2 * STEPS) {
        return (least..=most).collect();
    }
    let ratio = (most as f64 / least as f64).powf(1.0 / f64::from(STEPS));
    let sizes = (0..STEPS).map(|step| (least as f64 * ratio.powf(step.into())).round() as u64);
    sort::distinct(sizes.chain([most]))
}

fn steep_middles(trend: Trend) -> Vec<u64> {
    let points: Vec<(u64, f64)> = trend.points.into_iter().chain(trend.failure).collect();
    let steps = points
        .windows(2)
        .filter(|step| step[1].1 > STEEP * step[0].1);
    let middle = |step: &[(u64, f64)]| (step[0].0 as f64 * step[1].0 as f64).sqrt().round() as u64;
    steps.map(middle).collect()
}
