//! What a comparison comes to, in plain sentences.

use super::answer::Answer;
use super::figures::{grouped, range, score_range, times, verdict};
use super::{disputes, rules};
use crate::compare::across::{FEWEST_INPUTS, Finding};
use crate::compare::record::{Comparison, Entry, Growth, Measure, Model};
use crate::compare::trend::Trend;
use crate::compare::{duel, effort, scores};
use crate::judging::Verdict;
use crate::report::score::number;

/// A factor this near to 1 is not worth a word.
const ALIKE: f64 = 1.02;
/// Beyond this many times the largest size that was run, a forecast is only a rough one.
const FAR_BEYOND: f64 = 10.0;

pub fn all(comparison: &Comparison) -> Vec<Answer> {
    // An unsound rule is the explanation of a dispute.
    let is_explained = comparison
        .ablation
        .iter()
        .any(|rule| rule.unsound.is_some());
    let disputes = disputes::answer(comparison).filter(|_| !is_explained);
    disputes
        .into_iter()
        .chain(conclusions(comparison))
        .collect()
}

fn conclusions(comparison: &Comparison) -> Vec<Answer> {
    if !comparison.ablation.is_empty() {
        return rules::answers(comparison);
    }
    if comparison.is_of_growth() {
        let forecast = |entry: &Entry| Some(forecast(comparison, entry, entry.growth?));
        return comparison.entries.iter().filter_map(forecast).collect();
    }
    if comparison.objective.is_some() {
        let pairs = pairs(comparison.entries.iter().collect()).into_iter();
        let answer = |(leader, other)| which_scores_better(comparison, leader, other);
        return pairs.map(answer).collect();
    }
    let sound = (comparison.entries.iter()).filter(|entry| duel::is_sound(entry));
    let pairs = pairs(sound.collect());
    if pairs.len() > 1 && duel::distinct_cases(comparison).len() < FEWEST_INPUTS {
        let claim = match comparison.by {
            Measure::Time => "is faster",
            Measure::Nodes => "visits fewer nodes",
        };
        let sentence = format!("There are too few cases to tell which {claim} in general.");
        return vec![Answer::new(sentence, [more_inputs()])];
    }
    let answer = |(leader, other)| match duel::measure(comparison, other, leader) {
        Measure::Time => which_is_faster(comparison, leader, other),
        // The times may have put them in either order.
        Measure::Nodes if effort::node_ratio(other, leader).is_some_and(|ratio| ratio < 1.0) => {
            which_prunes_better(comparison, other, leader)
        }
        Measure::Nodes => which_prunes_better(comparison, leader, other),
    };
    pairs.into_iter().map(answer).collect()
}

/// Each entry after the one ranked above it, or in a sweep after the best.
fn pairs(ranked: Vec<&Entry>) -> Vec<(&Entry, &Entry)> {
    let pair = |rank: usize| match ranked[rank].sweep {
        Some(_) => (ranked[0], ranked[rank]),
        None => (ranked[rank - 1], ranked[rank]),
    };
    (1..ranked.len()).map(pair).collect()
}

fn more_inputs() -> String {
    format!("That takes {FEWEST_INPUTS} or more different inputs, which --generate N can draw.")
}

/// The `finding` is about `other`. To be ahead is to be or do `better`, and a tie is to be `alike`.
fn sentence(
    leader: &Entry,
    other: &Entry,
    finding: Option<Finding>,
    [better, alike]: [&str; 2],
) -> String {
    let claim = format!("{} {better} than {}", leader.name, other.name);
    match finding {
        Some(Finding::Worse) => format!("{claim} in general."),
        Some(Finding::Better) => {
            format!("Whether {claim} depends on the input: it leads in total, but loses on most.")
        }
        Some(Finding::Depends) => {
            format!("Whether {claim} depends on the input: its lead here may be luck.")
        }
        Some(Finding::Same) => format!(
            "{} and {} {alike} on these inputs.",
            leader.name, other.name
        ),
        Some(Finding::Unclear) | None => {
            format!("There are too few cases to tell whether {claim} in general.")
        }
    }
}

fn which_scores_better(comparison: &Comparison, leader: &Entry, other: &Entry) -> Answer {
    let gap = scores::gap(comparison, other, leader);
    let tally = match gap {
        None => Some(format!(
            "That takes {FEWEST_INPUTS} or more inputs on which they differ."
        )),
        Some(gap) if gap.finding == Finding::Same => None,
        Some(gap) => {
            let margin = gap.behind.zip(gap.interval).map(|(behind, interval)| {
                let (place, gap, interval) = match behind < 0.0 {
                    true => ("behind", -behind, [0.0 - interval[1], 0.0 - interval[0]]),
                    false => ("ahead", behind, interval),
                };
                let (gap, interval) = (number(gap), score_range(interval));
                format!(", and is typically {gap} {place} where they differ ({interval})")
            });
            let margin = margin.unwrap_or_default();
            Some(format!(
                "It won {} and lost {}{margin}.",
                gap.losses, gap.wins
            ))
        }
    };
    let finding = gap.map(|gap| gap.finding);
    Answer::new(
        sentence(leader, other, finding, ["scores better", "score the same"]),
        tally,
    )
}

fn which_is_faster(comparison: &Comparison, leader: &Entry, other: &Entry) -> Answer {
    let across = duel::across(comparison, other, leader);
    if comparison.rounds == 0 && across.is_some() {
        let (leader, other) = (&leader.name, &other.name);
        let sentence =
            format!("The budget left no round to tell whether {leader} is faster than {other}.");
        return Answer::new(sentence, ["Raise --budget.".to_owned()]);
    }
    let finding = across.map(|across| across.finding);
    let sentence = sentence(leader, other, finding, ["is faster", "are about as fast"]);
    let tally = across.map_or_else(more_inputs, |across| {
        format!(
            "It won {} and lost {}, and is {} as fast on a typical input ({}).",
            across.losses,
            across.wins,
            times(across.ratio),
            range(across.interval)
        )
    });
    Answer::new(
        sentence,
        [tally].into_iter().chain(why(comparison, leader, other)),
    )
}

fn which_prunes_better(comparison: &Comparison, leader: &Entry, other: &Entry) -> Answer {
    let across = duel::across(comparison, other, leader);
    let finding = across.map(|across| across.finding);
    let claims = ["visits fewer nodes", "visit about as many nodes"];
    let mut evidence = vec![across.map_or_else(more_inputs, |across| {
        let tally = format!("It won {} and lost {}", across.losses, across.wins);
        let (ratio, interval) = (times(across.ratio), range(across.interval));
        match across.wins + across.losses {
            ..FEWEST_INPUTS => format!("{tally}."),
            _ => format!("{tally}. Where they differ, the other typically visits {ratio} as many ({interval})."),
        }
    })];
    let total = effort::node_ratio(other, leader);
    evidence.extend(total.map(|total| format!("In total it visits {} nodes.", how_many(total))));
    if !comparison.by_request && comparison.by == Measure::Time {
        evidence.push("Start-up hides their times, so this goes by nodes.".to_owned());
    }
    Answer::new(sentence(leader, other, finding, claims), evidence)
}

fn in_words(factor: f64, [less, alike, more]: [&str; 3]) -> String {
    match factor {
        ALIKE.. => format!("{} {less}", times(factor)),
        _ if factor <= 1.0 / ALIKE => format!("{} {more}", times(1.0 / factor)),
        _ => alike.to_owned(),
    }
}

fn how_many(factor: f64) -> String {
    match factor {
        1.0 => "exactly as many".to_owned(),
        _ => in_words(factor, ["fewer", "about as many", "more"]),
    }
}

/// Where the lead in total comes from.
fn why(comparison: &Comparison, leader: &Entry, other: &Entry) -> Option<String> {
    let [nodes, cost] = effort::split(comparison, other, leader)?;
    let nodes = how_many(nodes);
    let cost = match leader.mostly_startup || other.mostly_startup {
        true => "but start-up hides their cost".to_owned(),
        false => format!(
            "each {}",
            in_words(cost, ["cheaper", "about as cheap", "dearer"])
        ),
    };
    Some(format!("In total it visits {nodes} nodes, {cost}."))
}

fn forecast(comparison: &Comparison, entry: &Entry, growth: Growth) -> Answer {
    let (name, limit) = (&entry.name, comparison.time_limit);
    let largest = Trend::of(&comparison.sizes(), &entry.cases).points.pop();
    let failure = match entry.verdict {
        Some(Verdict::TimeLimit) => "times out".to_owned(),
        other => format!("gets {}", verdict(other)),
    };
    let failed_at = growth.failed_at.map(grouped);
    let failure = failed_at.map(|size| format!("It first {failure} at size {size}."));
    let mut evidence = Vec::from_iter(failure);
    let pace = match growth.model {
        Model::Exponential { .. } => "exponentially",
        _ => "as a power of the size",
    };
    let Some(size) = growth.size_at_limit.filter(|size| size.is_finite()) else {
        let sentence = format!("No fit is clear for {name}.");
        return Answer::new(sentence, evidence);
    };
    if largest.is_some_and(|(largest, _)| size > FAR_BEYOND * largest as f64) {
        evidence.push("That is far beyond the sizes that were run, so it is rough.".to_owned());
    }
    let size = about(size);
    let sentence =
        format!("{name} grows {pace}, and would reach the limit of {limit} s near size {size}.");
    Answer::new(sentence, evidence)
}

/// Rounded to three significant digits, since a forecast has no more.
fn about(size: f64) -> String {
    let unit = 10f64.powf((size.log10().floor() - 2.0).max(0.0));
    grouped(((size / unit).round() * unit) as u64)
}
