//! The page's plots. Each is `None` if the comparison has nothing for it to show.

mod cases;
mod frame;
mod ratios;
mod rules;
mod scores;
mod search;
mod trends;

pub use cases::time_per_case;
pub use frame::Plot;

use crate::compare::record::Comparison;

/// The plots that take half of the page's width, from the most telling.
pub fn narrow(comparison: &Comparison) -> Vec<Plot> {
    let plots: &[fn(&Comparison) -> Option<Plot>] = match comparison.is_of_growth() {
        _ if !comparison.ablation.is_empty() => &[
            rules::effect_in_nodes,
            rules::depth_of_bite,
            rules::effect_in_time,
        ],
        true => &[trends::time_against_size, search::nodes_against_time],
        false => &[
            trends::result_against_value,
            scores::per_case,
            ratios::per_input,
            search::nodes_by_depth,
            cases::solved_within_time,
            search::nodes_against_time,
        ],
    };
    plots.iter().filter_map(|plot| plot(comparison)).collect()
}
