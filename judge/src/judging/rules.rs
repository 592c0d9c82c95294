//! How a problem's cases are run and checked, and how one case departs from that.

use super::check::Comparison;
use super::check::audit::Beliefs;
use super::check::tool::Tool;
use super::doubts::Doubts;
use super::named_files::NamedFiles;
use crate::cases::Case;
use crate::process::Limits;
use std::sync::Arc;

#[derive(Clone, Debug)]
pub struct Rules {
    pub limits: Limits,
    pub files: NamedFiles,
    /// Used where there is no checker and no interactor.
    pub comparison: Comparison,
    pub checker: Option<Tool>,
    /// `None` if the checker and the interactor need not show that they can reject.
    pub beliefs: Option<Arc<Beliefs>>,
    pub interactor: Option<Tool>,
    /// Why no output can be checked, if that is so.
    pub unchecked: Option<String>,
    pub doubts: Doubts,
    /// How often a Kattis validator may have the solution run on one case.
    pub most_passes: usize,
}

impl Rules {
    pub fn limits_for(&self, case: &Case) -> Limits {
        let memory_bytes = case.terms.memory_bytes.unwrap_or(self.limits.memory_bytes);
        let Some(cpu) = case.terms.time_limit else {
            return Limits {
                memory_bytes,
                ..self.limits
            };
        };
        let mut limits = Limits {
            counts_reserved: self.limits.counts_reserved,
            stack_bytes: self.limits.stack_bytes,
            ..Limits::for_solution(cpu, memory_bytes, self.limits.output_bytes)
        };
        if self.limits.grace.is_zero() {
            limits.grace = self.limits.grace;
        }
        limits
    }
}
