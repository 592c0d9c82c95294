//! The plots of an ablation. A rule has the mark of the entry that runs without it.

use super::frame::{ACROSS, HEIGHT, Plot, UP, WIDTH};
use super::ratios::{self, Row};
use crate::compare::ablation;
use crate::compare::duel;
use crate::compare::record::{Comparison, Measure, RuleFinding};
use crate::report::comparison::axis::Axis;
use crate::report::comparison::figures::times;
use crate::report::comparison::svg::colour_class;

pub fn effect_in_nodes(comparison: &Comparison) -> Option<Plot> {
    effect(comparison, "Each rule's effect in nodes", Measure::Nodes)
}

pub fn effect_in_time(comparison: &Comparison) -> Option<Plot> {
    effect(comparison, "Each rule's effect in time", Measure::Time)
}

fn effect(comparison: &Comparison, title: &'static str, by: Measure) -> Option<Plot> {
    let row = |finding: &RuleFinding| {
        let (who, [without, with]) = ablation::pair(comparison, &finding.rule)?;
        Some(Row {
            who,
            label: finding.rule.clone(),
            interval: finding.figures(by)?.interval,
            gaps: duel::gaps(comparison, without, with, by),
        })
    };
    let hint = "Each mark is an input. Right of the dashed line, the rule helped. \
                A hollow mark is a run that was stopped, so the true gain is greater.";
    let rows = comparison.ablation.iter().filter_map(row).collect();
    ratios::plot(
        comparison,
        (title, hint),
        "without the rule, over with it",
        rows,
    )
}

/// For each rule, how many times the nodes there are at each depth without it.
pub fn depth_of_bite(comparison: &Comparison) -> Option<Plot> {
    let curve = |finding: &RuleFinding| {
        let (who, pair) = ablation::pair(comparison, &finding.rule)?;
        let [without, with] = ablation::shared_trees(pair);
        let ratio = |(&without, &with): (&u64, &u64)| without.max(1) as f64 / with.max(1) as f64;
        let ratios: Vec<f64> = without.iter().zip(&with).map(ratio).collect();
        (!ratios.is_empty()).then_some((who, ratios))
    };
    let findings = comparison.ablation.iter();
    let curves: Vec<_> = findings.filter_map(|it| Some((it, curve(it)?))).collect();
    let ratios = || curves.iter().map(|(_, (_, ratios))| ratios);
    let deepest = ratios().map(Vec::len).max()? - 1;

    let hint = "A rule bites at its mark, where its curve leaves 1. The nearer the root, the more it saves.";
    let mut plot = Plot::new("The depth at which each rule bites", hint, (WIDTH, HEIGHT));
    let depth_axis = Axis::linear([0.0, deepest as f64], 1.0, ACROSS);
    let ratio_axis = Axis::log(ratios().flatten().copied().chain([1.0]), UP);
    plot.rule_across(&depth_axis.ticks(), "depth", UP[0]);
    plot.rule_up(&ratio_axis, "nodes without the rule, over with it");
    let place =
        |(depth, &ratio): (usize, &f64)| (depth_axis.pixel(depth as f64), ratio_axis.pixel(ratio));
    for (_, (who, ratios)) in &curves {
        let points: Vec<(f64, f64)> = ratios.iter().enumerate().map(place).collect();
        (plot.canvas).line(&format!("curve {}", colour_class(*who)), &points);
    }
    for (finding, (who, ratios)) in &curves {
        if let Some(depth) = finding.bites_at_depth {
            let (rule, ratio) = (&finding.rule, &ratios[depth]);
            let tooltip = format!("{rule} bites at depth {depth}: {}", times(*ratio));
            plot.canvas
                .mark(*who, place((depth, ratio)), true, &tooltip);
        }
    }
    Some(plot)
}
