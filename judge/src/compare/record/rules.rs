//! What an ablation has found out about one rule.

use super::Measure;
use serde::{Deserialize, Serialize};
use std::fmt;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Effect {
    Helps,
    Hurts,
    None,
    Depends,
    Unclear,
    Unsound,
}

/// The word that the JSON has.
impl fmt::Display for Effect {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(formatter)
    }
}

#[derive(Debug, Serialize, Deserialize)]
pub struct RuleFinding {
    pub rule: String,
    pub effect: Effect,
    /// What that goes by, unless it is `unsound`.
    pub by: Measure,
    /// Without the rule over with it, while the other rules are on.
    pub nodes: Option<Figures>,
    pub time: Option<Figures>,
    /// Whether start-up is most of the times on nearly all inputs.
    pub startup_hides_time: bool,
    /// With no rule over with this one alone: in nodes, or in time if none are reported.
    pub alone: Option<Figures>,
    /// Whether it helps alone, but saves nothing beside the others.
    pub redundant: bool,
    /// If so, each rule that is enough to leave it nothing to save.
    pub covered_by: Vec<String>,
    /// The least depth at which it changes the number of nodes by a tenth.
    pub bites_at_depth: Option<usize>,
    pub unsound: Option<Unsound>,
    /// A case on which it changes the answer, though it could not be shown to be the wrong rule.
    pub changes_answer_on: Option<String>,
    /// Whether it changed nothing, and the program may have no such rule.
    pub may_be_misspelt: bool,
}

impl RuleFinding {
    pub fn figures(&self, by: Measure) -> Option<Figures> {
        match by {
            Measure::Time => self.time,
            Measure::Nodes => self.nodes,
        }
    }
}

/// The ratios of one measure over the inputs. Above 1, the rule helps.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Figures {
    pub effect: Effect,
    /// The median. In nodes, it is that of the inputs on which the rule makes a difference.
    pub ratio: f64,
    pub interval: Option<[f64; 2]>,
    /// Of the sums over all inputs.
    pub total: f64,
    pub inputs: usize,
    /// On so many of those.
    pub helps: usize,
    pub hurts: usize,
    /// Those on which one of the two runs was stopped, so that the true ratio is further from 1.
    pub stopped: usize,
}

/// An input on which the rule gives a wrong answer or a crash.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Unsound {
    /// The other rules without which that does not happen.
    pub together_with: Vec<String>,
    /// The rules that must be off for it to happen, if it does not with all of them on.
    #[serde(default)]
    pub off: Vec<String>,
    /// The first lines of the input.
    pub input: String,
    /// The verdict, with its message and its detail.
    pub finding: String,
    /// The name of the case that holds the input, unless it could not be saved.
    pub case: Option<String>,
    /// If it could not, why.
    #[serde(skip)]
    pub error: Option<String>,
}
