//! Subtasks with their names resolved: which cases each has, and what each case is worth.

use crate::cases::{Case, Index};
use crate::settings::{Objective, Rule, Settings, Subtask};
use crate::sort;
use anyhow::{Context, Result, bail, ensure};
use std::collections::{HashMap, HashSet};

/// What a problem is worth unless its subtasks say otherwise.
pub const FULL_SCORE: f64 = 100.0;
/// Each of a subtask's cases gets a copy of its name.
const LONGEST_NAME: usize = 1000;

/// A problem's rules for scoring. Without subtasks, the cases share [`FULL_SCORE`].
#[derive(Clone, Debug, Default)]
pub struct Scoring {
    /// Set if the score is the total of the checker's raw scores.
    pub objective: Option<Objective>,
    /// Why no run can have a score, if that is so.
    pub unscored: Option<String>,
    pub(super) is_pass_fail: bool,
    pub(super) whole_points: bool,
    /// Whether a subtask earns no larger a share than those that it needs, instead of nothing.
    pub(super) needs_cap: bool,
    pub(super) groups: Vec<Group>,
    /// The groups, each after those that it needs or contains.
    pub(super) order: Vec<usize>,
}

#[derive(Clone, Debug)]
pub(super) struct Group {
    pub subtask: Subtask,
    /// In order of name.
    pub members: Vec<Member>,
    pub needs: Vec<usize>,
    pub parent: Option<usize>,
}

#[derive(Clone, Debug)]
pub(super) struct Member {
    pub name: String,
    pub kind: Kind,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Kind {
    Case { worth: f64 },
    Part(usize),
}

impl Scoring {
    /// A name in a subtask that fits none of `cases` stands for a case that cannot be run.
    pub fn new(settings: &Settings, cases: &[Case]) -> Result<Self> {
        let mut subtasks = settings.subtasks.clone();
        if settings.objective.is_none() {
            share_what_is_left(&mut subtasks)?;
        }
        let mut positions = HashMap::new();
        for (position, Subtask { name, .. }) in settings.subtasks.iter().enumerate() {
            ensure!(
                name.len() <= LONGEST_NAME,
                "a subtask's name has at most {LONGEST_NAME} bytes"
            );
            ensure!(
                positions.insert(name, position).is_none(),
                "two subtasks are named {name:?}"
            );
        }
        let (index, mut groups, mut parents) = (Index::new(cases), Vec::new(), HashMap::new());
        for (position, subtask) in subtasks.into_iter().enumerate() {
            let find = |other: &String| {
                positions.get(other).copied().with_context(|| {
                    format!(
                        "the subtask {:?} names {other:?}, which is no subtask",
                        subtask.name
                    )
                })
            };
            let mut members = cases_of(&subtask, &index, cases);
            for name in &subtask.parts {
                let part = find(name)?;
                ensure!(
                    parents.insert(part, position).is_none(),
                    "the subtask {name:?} is a part twice"
                );
                members.push(Member {
                    name: name.clone(),
                    kind: Kind::Part(part),
                });
            }
            ensure!(
                !members.is_empty(),
                "the subtask {:?} has no cases",
                subtask.name
            );
            sort::by(&mut members, |a, b| a.name.cmp(&b.name));
            let needs = subtask.needs.iter().map(find).collect::<Result<_>>()?;
            groups.push(Group {
                subtask,
                members,
                needs,
                parent: None,
            });
        }
        for (part, parent) in parents {
            groups[part].parent = Some(parent);
        }
        let mut scoring = Self {
            objective: settings.objective,
            unscored: None,
            is_pass_fail: settings.pass_fail == Some(true),
            whole_points: settings.whole_points == Some(true),
            needs_cap: settings.percent_points == Some(true),
            order: order_of(&groups)?,
            groups,
        };
        let mut names = scoring.memberships().map(|(_, name, _)| name);
        let missing = names.find(|name| index.select(name).is_empty());
        let missing = missing.map(|name| format!("a subtask's case is not there: {name}"));
        drop(names);
        let unread = settings
            .unread
            .as_ref()
            .map(|files| format!("the judge does not read {files}"));
        scoring.unscored = settings.unscored.clone().or(unread).or(missing);
        Ok(scoring)
    }

    /// Each case of each subtask: the subtask, the case's name, and its worth there.
    pub fn memberships(&self) -> impl Iterator<Item = (&Subtask, &str, f64)> {
        self.groups.iter().flat_map(|group| {
            group.members.iter().filter_map(|member| match member.kind {
                Kind::Case { worth } => Some((&group.subtask, member.name.as_str(), worth)),
                Kind::Part(_) => None,
            })
        })
    }
}

/// Gives the subtasks that state no points equal shares of what the others leave.
fn share_what_is_left(subtasks: &mut [Subtask]) -> Result<()> {
    let is_unstated = |subtask: &Subtask| {
        subtask.points.is_none() && subtask.parts.is_empty() && subtask.case_points.is_empty()
    };
    let stated: f64 = subtasks
        .iter()
        .filter_map(|subtask| Some(subtask.points?.0))
        .sum();
    let sharers = subtasks
        .iter()
        .filter(|subtask| is_unstated(subtask))
        .count();
    let share = (FULL_SCORE - stated).max(0.0) / sharers as f64;
    for subtask in subtasks.iter_mut().filter(|subtask| is_unstated(subtask)) {
        subtask.points = Some(share.try_into().map_err(anyhow::Error::msg)?);
    }
    Ok(())
}

/// Under `sum` the cases share the subtask's points. Under any other rule each is worth them all.
fn cases_of(subtask: &Subtask, index: &Index, cases: &[Case]) -> Vec<Member> {
    let mut names = HashSet::new();
    for pattern in subtask.patterns() {
        match &index.select(pattern)[..] {
            [] => drop(names.insert(pattern)),
            positions => names.extend(positions.iter().map(|&position| &cases[position].name)),
        }
    }
    let mut worth = subtask.points.map_or(0.0, |points| points.0);
    if subtask.rule == Rule::Sum {
        let stated: f64 = subtask.case_points.values().map(|points| points.0).sum();
        let sharers = names
            .iter()
            .filter(|name| !subtask.case_points.contains_key(**name));
        let left = if stated > 0.0 {
            (worth - stated).max(0.0)
        } else {
            worth
        };
        worth = left / sharers.count().max(1) as f64;
    }
    let member = |name: &String| {
        let worth = subtask
            .case_points
            .get(name)
            .map_or(worth, |points| points.0);
        Member {
            name: name.clone(),
            kind: Kind::Case { worth },
        }
    };
    names.into_iter().map(member).collect()
}

/// Sorts the groups topologically, with no recursion, since a chain of needs may be long.
fn order_of(groups: &[Group]) -> Result<Vec<usize>> {
    let (mut waiting_for, mut followers) = (vec![0; groups.len()], vec![Vec::new(); groups.len()]);
    for (position, group) in groups.iter().enumerate() {
        let needs = group.needs.iter().map(|&needed| (needed, position));
        for (earlier, later) in needs.chain(group.parent.map(|parent| (position, parent))) {
            waiting_for[later] += 1;
            followers[earlier].push(later);
        }
    }
    let mut ready: Vec<usize> = (0..groups.len())
        .filter(|&group| waiting_for[group] == 0)
        .collect();
    let mut order = Vec::new();
    while let Some(group) = ready.pop() {
        order.push(group);
        for &follower in &followers[group] {
            waiting_for[follower] -= 1;
            ready.extend((waiting_for[follower] == 0).then_some(follower));
        }
    }
    if let Some(stuck) = waiting_for.iter().position(|&count| count > 0) {
        bail!(
            "the subtask {:?} depends on a circle of subtasks",
            groups[stuck].subtask.name
        );
    }
    Ok(order)
}
