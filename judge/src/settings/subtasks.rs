//! Subtasks, as `problem.toml` states them and as every package's groups are translated.

use super::values::{Limit, Points};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

#[derive(Clone, Debug, Default, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Subtask {
    pub name: String,
    pub points: Option<Points>,
    #[serde(default)]
    pub rule: Rule,
    /// Subtasks that must pass, or this one earns nothing.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub needs: Vec<String>,
    pub time_limit: Option<Limit>,
    pub memory_limit: Option<Limit>,
    /// What a case that fails earns.
    pub reject_points: Option<Points>,
    /// Whether the cases and parts after its first failure, in order of name, are left out.
    pub stop_at_failure: Option<bool>,
    pub passes_when: Option<Passing>,
    /// Whether the contest gives no score at all if it fails.
    pub must_pass: Option<bool>,
    /// Subtasks that count in this one, as its cases do, instead of in the total.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub parts: Vec<String>,
    /// Names or patterns.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub cases: Vec<String>,
    /// By name, the cases whose worth does not follow from `points`.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub case_points: BTreeMap<String, Points>,
}

impl Subtask {
    pub fn patterns(&self) -> impl Iterator<Item = &String> {
        self.cases.iter().chain(self.case_points.keys())
    }
}

/// How a subtask's points follow from those of its cases.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Rule {
    #[default]
    Min,
    Sum,
    Max,
    Average,
    /// All its points if it passes, and otherwise none.
    All,
}

/// How many of its cases must be accepted for a subtask to pass.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Passing {
    #[default]
    All,
    Any,
    Always,
}
