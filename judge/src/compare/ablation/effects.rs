//! Reading each rule's effect from the measurements.

use crate::compare::across::{FEWEST_INPUTS, Finding, Gap};
use crate::compare::record::{Cell, Comparison, Effect, Entry, Figures, Measure, RuleFinding};
use crate::compare::statistics::{NOISE_FLOOR, median, sorted};
use crate::compare::{duel, effort, startup};

/// Another environment moves the stack, which alone can change a time by a few per cent.
const LEVEL_TIME: f64 = 0.05;
/// A rule bites where it changes the nodes at a depth by this factor.
const BITE: f64 = 1.1;

/// The entries without `rule` and with it, while the others are on. The first comes with its index.
pub fn pair<'a>(comparison: &'a Comparison, rule: &str) -> Option<(usize, [&'a Entry; 2])> {
    let without = position(comparison, |off| off == [rule])?;
    let with = position(comparison, <[String]>::is_empty)?;
    Some((without, [without, with].map(|who| &comparison.entries[who])))
}

fn position(comparison: &Comparison, is_it: impl Fn(&[String]) -> bool) -> Option<usize> {
    (comparison.entries.iter()).position(|entry| entry.off.as_deref().is_some_and(&is_it))
}

/// The two entries' nodes by depth, over the cases that both have finished.
pub fn shared_trees(pair: [&Entry; 2]) -> [Vec<u64>; 2] {
    let is_shared = |&case: &usize| pair.iter().all(|entry| entry.cases[case].has_finished());
    let shared = Vec::from_iter((0..pair[0].cases.len()).filter(is_shared));
    let mut trees = pair.map(|entry| effort::tree(entry, &shared));
    let depths = trees[0].len().max(trees[1].len());
    trees.iter_mut().for_each(|tree| tree.resize(depths, 0));
    trees
}

pub fn of_each(comparison: &Comparison, rules: &[String], unseen: &[String]) -> Vec<RuleFinding> {
    let finding = |rule: &String| {
        let none = position(comparison, |off| off.len() == rules.len())?;
        let only = position(comparison, |off| {
            off.len() + 1 == rules.len() && !off.contains(rule)
        })?;
        let alone = [none, only].map(|who| &comparison.entries[who]);
        let beside = pair(comparison, rule)?.1;
        Some(of_one(
            comparison,
            rule,
            [beside, alone],
            unseen.contains(rule),
        ))
    };
    rules.iter().filter_map(finding).collect()
}

fn of_one(
    comparison: &Comparison,
    rule: &str,
    [beside, alone]: [[&Entry; 2]; 2],
    is_unseen: bool,
) -> RuleFinding {
    let (nodes, (time, is_hidden)) = (in_nodes(comparison, beside), in_time(comparison, beside));
    let effect_in = |figures: Option<Figures>| figures.map_or(Effect::Unclear, |it| it.effect);
    // Time is what counts, wherever it shows a difference that noise does not explain.
    let by = match (nodes.map(|it| it.effect), effect_in(time)) {
        _ if comparison.by_request => comparison.by,
        (None, _) => Measure::Time,
        _ if is_hidden => Measure::Nodes,
        (_, Effect::Helps | Effect::Hurts) => Measure::Time,
        (Some(Effect::Helps | Effect::Hurts | Effect::Unclear), Effect::Depends) => Measure::Time,
        _ => Measure::Nodes,
    };
    let effect = effect_in(if by == Measure::Time { time } else { nodes });
    let alone = match nodes {
        Some(_) => in_nodes(comparison, alone),
        None => in_time(comparison, alone).0,
    };
    let redundant = effect_in(alone) == Effect::Helps && effect_in(nodes.or(time)) == Effect::None;
    let is_idle = |figures: Option<Figures>| {
        figures.is_none_or(|it| it.effect == Effect::None || it.helps + it.hurts == 0)
    };
    let may_be_misspelt = is_unseen && effect == Effect::None && is_idle(alone);
    let [without, with] = shared_trees(beside);
    let differs =
        |(&one, &other): (&u64, &u64)| one.max(other) as f64 > BITE * one.min(other) as f64;
    RuleFinding {
        rule: rule.to_owned(),
        effect: if may_be_misspelt {
            Effect::Unclear
        } else {
            effect
        },
        by,
        nodes,
        time,
        startup_hides_time: is_hidden,
        alone,
        redundant,
        covered_by: Vec::new(),
        bites_at_depth: without.iter().zip(&with).position(differs),
        unsound: None,
        changes_answer_on: None,
        may_be_misspelt,
    }
}

fn in_nodes(comparison: &Comparison, pair: [&Entry; 2]) -> Option<Figures> {
    let gaps = duel::gaps(comparison, pair[0], pair[1], Measure::Nodes);
    figures(comparison, pair, &gaps, Measure::Nodes)
}

/// Goes by the inputs whose times start-up does not hide, if they are enough. Also returns
/// whether it hides too many.
fn in_time(comparison: &Comparison, pair: [&Entry; 2]) -> (Option<Figures>, bool) {
    let all = duel::gaps(comparison, pair[0], pair[1], Measure::Time);
    let (hides, mut shown) = (startup::hides(comparison, pair), all.clone());
    shown.retain(|(case, _)| !hides(*case));
    let is_hidden = shown.len() < FEWEST_INPUTS && 2 * shown.len() < all.len();
    let gaps = if shown.len() < FEWEST_INPUTS {
        all
    } else {
        shown
    };
    let mut figures = figures(comparison, pair, &gaps, Measure::Time);
    if let Some(figures) = figures
        .as_mut()
        .filter(|it| is_hidden && it.effect == Effect::None)
    {
        figures.effect = Effect::Unclear;
    }
    (figures, is_hidden)
}

fn figures(
    comparison: &Comparison,
    pair: [&Entry; 2],
    gaps: &[(usize, Gap)],
    by: Measure,
) -> Option<Figures> {
    let was_stopped = |case: usize| pair.iter().any(|entry| !entry.cases[case].has_finished());
    let stopped = gaps.iter().filter(|(case, _)| was_stopped(*case)).count();
    // The run that was stopped is known only by its ratio to the other.
    let amounts = gaps.iter().map(|&(case, gap)| {
        let [without, with] = pair.map(|entry| &entry.cases[case]);
        let amount = |cell: &Cell| match by {
            Measure::Time => cell.cpu_ms,
            Measure::Nodes => cell.effort.nodes().unwrap_or(0).max(1) as f64,
        };
        match with.has_finished() {
            true => [amount(with) * gap.behind.exp(), amount(with)],
            false => [amount(without), amount(without) / gap.behind.exp()],
        }
    });
    let [without, with] = amounts.reduce(|a, b| [a[0] + b[0], a[1] + b[1]])?;
    let mut gaps: Vec<Gap> = gaps.iter().map(|&(_, gap)| gap).collect();
    let (inputs, spread) = (gaps.len(), duel::spread(comparison, &gaps, by, LEVEL_TIME));
    if by == Measure::Nodes && gaps.iter().any(|gap| gap.is_clear) {
        gaps.retain(|gap| gap.is_clear);
    }
    let level = match by {
        Measure::Time => LEVEL_TIME.ln_1p(),
        Measure::Nodes => NOISE_FLOOR.ln_1p(),
    };
    Some(Figures {
        effect: match spread.map(|spread| spread.finding) {
            Some(Finding::Worse) => Effect::Helps,
            Some(Finding::Better) => Effect::Hurts,
            Some(Finding::Same) => Effect::None,
            Some(Finding::Depends) => Effect::Depends,
            Some(Finding::Unclear) | None => Effect::Unclear,
        },
        ratio: median(&sorted(gaps.iter().map(|gap| gap.behind).collect())).exp(),
        interval: (spread.filter(|_| gaps.len() >= FEWEST_INPUTS))
            .map(|it| it.interval.map(f64::exp)),
        total: without / with,
        inputs,
        helps: gaps.iter().filter(|gap| gap.behind > level).count(),
        hurts: gaps.iter().filter(|gap| gap.behind < -level).count(),
        stopped,
    })
}
