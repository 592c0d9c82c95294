//! What the judge does not know of a contest's rules, and the results that it therefore withholds.

use super::verdict::{CaseResult, Finding, Verdict};
use crate::cases::Terms;
use std::time::Duration;

#[derive(Clone, Debug, Default)]
pub struct Doubts {
    /// The verdicts that the contest might not give, each with the reason.
    pub excuses: Vec<(Verdict, String)>,
    /// Whether nobody has stated the limit of a case that has none of its own.
    pub time_is_assumed: bool,
    pub memory_is_assumed: bool,
    /// The least that the site's time limit can be, if the assumed one is only a place to stop.
    pub least_time: Option<Duration>,
}

impl Doubts {
    pub fn excuse(&mut self, verdicts: &[Verdict], reason: &str) {
        self.excuses
            .extend(verdicts.iter().map(|&verdict| (verdict, reason.to_owned())));
    }

    /// Turns a failure that may be none into `UNCHECKED`, and marks a result that no score may rest on.
    pub(super) fn weigh(&self, terms: &Terms, result: &mut CaseResult) {
        const NO_TIME_LIMIT: &str = "the package states no time limit: give --time-limit";
        let verdict = result.verdict();
        let time_is_assumed = self.time_is_assumed && terms.time_limit.is_none();
        let may_be_late =
            time_is_assumed && self.least_time.is_some_and(|least| result.cpu > least);
        let excuse = self.excuses.iter().find(|excuse| excuse.0 == verdict);
        let excuse = excuse.map(|excuse| excuse.1.as_str());
        let excuse =
            excuse.or((may_be_late && verdict == Verdict::TimeLimit).then_some(NO_TIME_LIMIT));
        let finding = &mut result.finding;
        let doubt = match verdict {
            _ if excuse.is_some() => excuse,
            _ if may_be_late && finding.mark().points > 0.0 => Some(NO_TIME_LIMIT),
            Verdict::TimeLimit if time_is_assumed && self.least_time.is_none() => {
                Some(NO_TIME_LIMIT)
            }
            Verdict::MemoryLimit if self.memory_is_assumed && terms.memory_bytes.is_none() => {
                Some("the package states no memory limit: give --memory-limit")
            }
            Verdict::TimeLimit | Verdict::MemoryLimit if terms.has_looser_limits => Some(
                "a case broke the limits of one subtask, and was not run under those of another",
            ),
            _ => None,
        };
        if let Some(reason) = excuse {
            let message = format!("{}; but {reason}", finding.message);
            *finding = Finding::new(Verdict::Unchecked, message).with_detail(&finding.detail);
        }
        finding.doubt = doubt.map(str::to_owned).or(finding.doubt.take());
    }
}
