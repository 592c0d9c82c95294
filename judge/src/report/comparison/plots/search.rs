//! The plots of search effort.

use super::frame::{ACROSS, HEIGHT, Plot, UP, WIDTH, cells, tooltip};
use crate::compare::effort;
use crate::compare::record::{Comparison, Entry};
use crate::report::comparison::axis::Axis;
use crate::report::comparison::figures::grouped;
use crate::report::comparison::svg::colour_class;
use crate::stress::effort::NODES;
use crate::terminal::printable::counted;

pub fn nodes_against_time(comparison: &Comparison) -> Option<Plot> {
    let points = cells(comparison).filter_map(|(who, case, cell)| {
        Some((who, case, cell.cpu_ms, cell.effort.nodes()? as f64))
    });
    let points: Vec<(usize, usize, f64, f64)> = points.collect();
    points.first()?;
    let hint = "Lower is better pruning; further left at one height is cheaper nodes.";
    let mut plot = Plot::new("Nodes against CPU time", hint, (WIDTH, HEIGHT));
    let time_axis = plot.rule_time(comparison, ACROSS, UP[0]);
    let nodes_axis = Axis::log(points.iter().map(|point| point.3), UP);
    plot.rule_up(&nodes_axis, NODES);
    for (who, case, time, nodes) in points {
        let place = (time_axis.pixel(time), nodes_axis.pixel(nodes));
        let passed = comparison.entries[who].cases[case].passed();
        plot.canvas
            .mark(who, place, passed, &tooltip(comparison, who, case));
    }
    Some(plot)
}

/// Each entry's trees, summed over the cases that all of those entries have passed.
pub fn nodes_by_depth(comparison: &Comparison) -> Option<Plot> {
    let has_trees =
        |entry: &Entry| (entry.cases.iter()).any(|it| !it.effort.nodes_by_depth.is_empty());
    let entries = comparison.entries.iter().enumerate();
    let entries: Vec<_> = entries.filter(|(_, entry)| has_trees(entry)).collect();
    let all_passed = |&case: &usize| entries.iter().all(|(_, entry)| entry.cases[case].passed());
    let shared: Vec<usize> = (0..comparison.cases.len()).filter(all_passed).collect();
    let profile = |&(_, entry): &(usize, &Entry)| effort::tree(entry, &shared);
    let profiles: Vec<Vec<u64>> = entries.iter().map(profile).collect();
    let deepest = profiles.iter().map(Vec::len).max()?.checked_sub(1)?;

    let hint = format!(
        "On {}. A rule bites where its curve leaves another. The deeper, the less it saves.",
        counted(shared.len(), "case")
    );
    let mut plot = Plot::new("Nodes by depth", hint, (WIDTH, HEIGHT));
    let depth_axis = Axis::linear([0.0, deepest as f64], 1.0, ACROSS);
    let nodes_axis = Axis::log(profiles.iter().flatten().map(|&nodes| nodes as f64), UP);
    plot.rule_across(&depth_axis.ticks(), "depth", UP[0]);
    plot.rule_up(&nodes_axis, NODES);
    let place = |(depth, &nodes): (usize, &u64)| {
        (
            depth_axis.pixel(depth as f64),
            nodes_axis.pixel(nodes as f64),
        )
    };
    for (&(who, entry), profile) in entries.iter().zip(&profiles).rev() {
        let levels = profile.iter().enumerate();
        let points: Vec<(f64, f64)> = levels.clone().map(place).collect();
        plot.canvas
            .line(&format!("curve {}", colour_class(who)), &points);
        if let Some(peak @ (depth, &nodes)) = levels.max_by_key(|&(_, nodes)| nodes) {
            let tooltip = format!("{}: {} nodes at depth {depth}", entry.name, grouped(nodes));
            plot.canvas.mark(who, place(peak), true, &tooltip);
        }
    }
    Some(plot)
}
