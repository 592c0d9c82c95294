//! Adding up a run.

use super::groups::{FULL_SCORE, Group, Kind, Scoring};
use crate::judging::verdict::{Finding, Mark, Verdict};
use crate::settings::{Objective, Passing, Rule};
use serde::Serialize;
use std::collections::{BTreeMap, HashMap};

/// Keeps a sum such as 0.1 + 0.2 + 0.7 from being rounded down to the whole number below.
const ROUNDING: f64 = 1e-9;

/// A run's score. It is also a line of `judge run --format json --summary`.
#[derive(Debug, Serialize)]
pub struct Total {
    /// `None` if the contest's score cannot be known.
    pub score: Option<f64>,
    /// Why there is none.
    pub reason: Option<String>,
    /// `None` if a raw score has no bound.
    pub maximum: Option<f64>,
    /// The sum of the checker's raw scores, if it gave any.
    pub raw_score: Option<f64>,
    pub objective: Option<Objective>,
    pub subtasks: Vec<SubtaskTotal>,
}

#[derive(Clone, Debug, Default, Serialize)]
pub struct SubtaskTotal {
    pub name: String,
    pub score: f64,
    pub maximum: Option<f64>,
    pub passed: bool,
    /// The subtask that it is a part of.
    pub part_of: Option<String>,
    /// The subtask or the case whose failure keeps it from counting.
    pub blocked_by: Option<String>,
    /// Of its own cases, how many got each verdict.
    pub verdicts: BTreeMap<Verdict, usize>,
    pub not_run: usize,
    /// The least share that a case of its own, or of a subtask that it needs, has earned.
    #[serde(skip)]
    lowest_share: f64,
    /// Why the run can have no score.
    #[serde(skip)]
    obstacle: Option<String>,
}

impl Total {
    pub fn withhold(&mut self, reason: &str) {
        self.score = None;
        self.reason.get_or_insert_with(|| reason.to_owned());
    }
}

impl Scoring {
    /// The score of a run whose cases, by name, got these marks. `skipped` more were left out,
    /// and earn nothing.
    pub fn total<'a>(
        &self,
        marks: impl IntoIterator<Item = (&'a str, Mark)>,
        skipped: usize,
    ) -> Total {
        let marks: Vec<(&str, Mark)> = marks.into_iter().collect();
        let raw_scores = marks.iter().filter_map(|(_, mark)| mark.raw_score);
        let raw_score = raw_scores.reduce(|sum, score| sum + score);
        let subtasks = self.subtask_totals(&marks.iter().copied().collect());
        let (mut obstacle, mut verdicts) = (
            None,
            Vec::from_iter(marks.iter().map(|(_, mark)| mark.verdict)),
        );
        let (score, maximum) = if !subtasks.is_empty() {
            let counted = || subtasks.iter().filter(|subtask| subtask.part_of.is_none());
            verdicts = subtasks
                .iter()
                .flat_map(|subtask| subtask.verdicts.keys().copied())
                .collect();
            let score: f64 = counted().map(|subtask| subtask.score).sum();
            // To earn nothing is as good as to be rejected.
            if score != 0.0 || self.objective == Some(Objective::Min) {
                obstacle = subtasks.iter().find_map(|subtask| subtask.obstacle.clone());
            }
            (Some(score), counted().map(|subtask| subtask.maximum).sum())
        } else if self.objective.is_some() {
            // Where less is better, failing a case must not gain.
            let may_fail = self.objective == Some(Objective::Max);
            let adds_up = |mark: &Mark| {
                mark.raw_score.is_some() || (may_fail && mark.verdict != Verdict::Accepted)
            };
            let is_whole =
                (may_fail || skipped == 0) && marks.iter().all(|(_, mark)| adds_up(mark));
            (raw_score.filter(|_| is_whole), None)
        } else {
            let is_lost = |share: f64| self.is_pass_fail && share < FULL_SCORE;
            let score =
                share_of_cases(&marks, skipped).map(|it| if is_lost(it) { 0.0 } else { it });
            (score, Some(FULL_SCORE))
        };
        let unchecked = verdicts.iter().any(|verdict| !verdict.counts());
        let reason = (self.unscored.clone())
            .or(unchecked.then(|| "not every case was checked".to_owned()))
            .or(obstacle)
            .or(score
                .is_none()
                .then(|| "not every case has a score".to_owned()));
        Total {
            score: score.filter(|_| reason.is_none()),
            reason,
            maximum,
            raw_score,
            objective: self.objective,
            subtasks,
        }
    }

    fn subtask_totals(&self, marks: &HashMap<&str, Mark>) -> Vec<SubtaskTotal> {
        let mut totals = vec![SubtaskTotal::default(); self.groups.len()];
        for &position in &self.order {
            totals[position] = self.subtask_total(&self.groups[position], marks, &mut totals);
        }
        totals
    }

    /// `totals` has those of its parts and its needs. A part that it leaves out is marked there.
    fn subtask_total(
        &self,
        group: &Group,
        marks: &HashMap<&str, Mark>,
        totals: &mut [SubtaskTotal],
    ) -> SubtaskTotal {
        let subtask = &group.subtask;
        let mut total = SubtaskTotal {
            name: subtask.name.clone(),
            part_of: group
                .parent
                .map(|parent| self.groups[parent].subtask.name.clone()),
            lowest_share: 1.0,
            ..SubtaskTotal::default()
        };
        let (mut scores, mut passes, mut maxima) = (Vec::new(), Vec::new(), Vec::new());
        let mut stopped_by: Option<&String> = None;
        for member in &group.members {
            let (score, passed) = match member.kind {
                Kind::Part(part) => {
                    let part = &mut totals[part];
                    maxima.push(part.maximum);
                    stopped_by.inspect(|name| part.block(name));
                    (part.score, part.passed)
                }
                Kind::Case { worth } => {
                    maxima.push(self.objective.is_none().then_some(worth));
                    let mark = marks.get(member.name.as_str());
                    match mark {
                        Some(mark) => *total.verdicts.entry(mark.verdict).or_default() += 1,
                        None => total.not_run += 1,
                    }
                    total.lowest_share =
                        total.lowest_share.min(mark.map_or(0.0, |mark| mark.points));
                    let earned = mark.and_then(|mark| self.earned(mark, worth));
                    let otherwise = subtask.reject_points.map_or(0.0, |points| points.0);
                    let passed = mark.is_some_and(|mark| mark.verdict == Verdict::Accepted);
                    (earned.unwrap_or(otherwise), passed)
                }
            };
            if stopped_by.is_none() {
                scores.push(score);
                passes.push(passed);
                stopped_by =
                    (!passed && subtask.stop_at_failure == Some(true)).then_some(&member.name);
            }
        }

        total.passed = match subtask.passes_when.unwrap_or_default() {
            Passing::All => !passes.contains(&false),
            Passing::Any => passes.contains(&true),
            Passing::Always => true,
        };
        let stated = subtask.points.map(|points| points.0);
        let maxima: Option<Vec<f64>> = maxima.into_iter().collect();
        total.maximum = stated.or(maxima.map(|maxima| combine(subtask.rule, &maxima)));
        total.score = match subtask.rule {
            Rule::All => total.maximum.filter(|_| total.passed).unwrap_or(0.0),
            rule => combine(rule, &scores),
        };
        if let (Some(points @ 0.0..), None) = (stated, self.objective) {
            total.score = total.score.min(points);
        }
        for needed in group
            .needs
            .iter()
            .map(|&needed| &totals[needed])
            .filter(|needed| !needed.passed)
        {
            let cap = if self.needs_cap {
                needed.lowest_share
            } else {
                0.0
            };
            total.lowest_share = total.lowest_share.min(cap);
            match (total.maximum, subtask.rule) {
                _ if cap == 0.0 => total.block(&needed.name),
                (Some(maximum), Rule::Min) => {
                    (total.score, total.passed) = (total.score.min(maximum * cap), false)
                }
                _ => {
                    total.passed = false;
                    total.obstacle = Some(format!(
                        "it is not known what {} earns while {} is partly right",
                        total.name, needed.name
                    ));
                }
            }
        }
        if subtask.must_pass == Some(true) && !total.passed {
            total.obstacle = Some(format!("the contest gives none when {} fails", total.name));
        }
        total
    }

    /// The points of a case that is `worth` so many, or `None` if it failed outright.
    fn earned(&self, mark: &Mark, worth: f64) -> Option<f64> {
        match mark.raw_score.filter(|_| self.objective.is_some()) {
            Some(score) => Some(score),
            None if mark.points == 0.0 => None,
            None if self.whole_points && mark.points < 1.0 => Some(round_down(worth * mark.points)),
            None => Some(worth * mark.points),
        }
    }
}

impl SubtaskTotal {
    fn block(&mut self, cause: &str) {
        (self.score, self.passed) = (0.0, false);
        self.blocked_by.get_or_insert_with(|| cause.to_owned());
    }
}

fn combine(rule: Rule, scores: &[f64]) -> f64 {
    let each = scores.iter().copied();
    match rule {
        Rule::Min => each.fold(f64::INFINITY, f64::min),
        Rule::Max => each.fold(f64::NEG_INFINITY, f64::max),
        Rule::Sum | Rule::All => each.sum(),
        Rule::Average => each.sum::<f64>() / scores.len() as f64,
    }
}

/// Rounded down, so that the full score means every case. `None` unless all were checked.
fn share_of_cases(marks: &[(&str, Mark)], skipped: usize) -> Option<f64> {
    let points = marks.iter().fold(0.0, |sum, (_, mark)| sum + mark.points);
    let count = marks.len() + skipped;
    let is_known = count > 0 && marks.iter().all(|(_, mark)| mark.verdict.counts());
    is_known.then(|| round_down(FULL_SCORE * points / count as f64))
}

fn round_down(points: f64) -> f64 {
    (points + ROUNDING).floor()
}

/// The score of cases that are known only by their verdicts.
pub fn score(verdicts: impl IntoIterator<Item = Verdict>, skipped: usize) -> Option<usize> {
    let marks = verdicts
        .into_iter()
        .map(|verdict| ("", Finding::new(verdict, "").mark()));
    share_of_cases(&Vec::from_iter(marks), skipped).map(|score| score as usize)
}
