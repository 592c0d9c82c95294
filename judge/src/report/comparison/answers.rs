//! What a comparison comes to, in plain sentences.

use super::figures::{grouped, range, score_range, times, verdict};
use crate::compare::across::{FEWEST_INPUTS, Finding};
use crate::compare::record::{Comparison, Entry, Growth, Model};
use crate::compare::trend::Trend;
use crate::compare::{duel, effort, scores};
use crate::judging::Verdict;
use crate::report::score::number;

/// A factor this near to 1 is not worth a word.
const ALIKE: f64 = 1.02;
/// Beyond this many times the largest size that was run, a forecast is only a rough one.
const FAR_BEYOND: f64 = 10.0;

pub struct Answer {
    pub sentence: String,
    /// Further sentences, with the figures.
    pub evidence: Vec<String>,
}

pub fn all(comparison: &Comparison) -> Vec<Answer> {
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
        return vec![Answer {
            sentence: "There are too few cases to tell which is faster in general.".to_owned(),
            evidence: vec![more_inputs()],
        }];
    }
    let answer = |(leader, other)| which_is_faster(comparison, leader, other);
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
                let (ahead, interval) = (number(behind), score_range(interval));
                format!(", and is typically {ahead} ahead where they differ ({interval})")
            });
            let margin = margin.unwrap_or_default();
            Some(format!(
                "It won {} and lost {}{margin}.",
                gap.losses, gap.wins
            ))
        }
    };
    let finding = gap.map(|gap| gap.finding);
    Answer {
        sentence: sentence(leader, other, finding, ["scores better", "score the same"]),
        evidence: Vec::from_iter(tally),
    }
}

fn which_is_faster(comparison: &Comparison, leader: &Entry, other: &Entry) -> Answer {
    let across = duel::by_time(comparison, other, leader);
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
    let evidence = [tally].into_iter().chain(why(leader, other)).collect();
    Answer { sentence, evidence }
}

/// Where the lead in total comes from.
fn why(leader: &Entry, other: &Entry) -> Option<String> {
    let [nodes, cost] = effort::split(other, leader)?;
    let words = |factor: f64, [less, alike, more]: [&str; 3]| match factor {
        ALIKE.. => format!("{} {less}", times(factor)),
        _ if factor <= 1.0 / ALIKE => format!("{} {more}", times(1.0 / factor)),
        _ => alike.to_owned(),
    };
    let nodes = match nodes {
        1.0 => "exactly as many".to_owned(),
        _ => words(nodes, ["fewer", "about as many", "more"]),
    };
    let cost = match leader.mostly_startup || other.mostly_startup {
        true => "but start-up hides their cost".to_owned(),
        false => format!(
            "each {}",
            words(cost, ["cheaper", "about as cheap", "dearer"])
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
        return Answer { sentence, evidence };
    };
    if largest.is_some_and(|(largest, _)| size > FAR_BEYOND * largest as f64) {
        evidence.push("That is far beyond the sizes that were run, so it is rough.".to_owned());
    }
    let size = about(size);
    let sentence =
        format!("{name} grows {pace}, and would reach the limit of {limit} s near size {size}.");
    Answer { sentence, evidence }
}

/// Rounded to three significant digits, since a forecast has no more.
fn about(size: f64) -> String {
    let unit = 10f64.powf((size.log10().floor() - 2.0).max(0.0));
    grouped(((size / unit).round() * unit) as u64)
}
