//! Which cases are judged.

use crate::cases::{self, Case};
use crate::settings::Settings;
use crate::workspace::Problem;
use anyhow::{Result, ensure};
use std::path::PathBuf;

/// The flags that choose cases.
#[derive(Clone, Debug, Default, clap::Args)]
#[command(next_help_heading = "Cases")]
pub struct CaseArgs {
    /// A folder or a zip of cases, instead of the problem's own
    #[arg(long, value_name = "DIR")]
    pub cases: Option<PathBuf>,
    /// Only the cases of this name; `*` stands for any text
    #[arg(long = "case", value_name = "NAME")]
    pub picked: Vec<String>,
}

impl CaseArgs {
    /// A problem with no folder of cases has none.
    pub fn find(&self, problem: Option<&Problem>) -> Result<Vec<Case>> {
        let own = problem
            .map(|problem| &problem.cases_folder)
            .filter(|folder| folder.exists());
        let cases = self
            .cases
            .as_ref()
            .or(own)
            .map_or(Ok(Vec::new()), |path| cases::find(path))?;
        if let Some(path) = &self.cases {
            ensure!(
                !cases.is_empty(),
                "there are no cases in {path:?}: a case is NAME.in with NAME.out or NAME.ans"
            );
        }
        cases::pick(cases, &self.picked)
    }

    /// Patterns for the cases on which `variant` is declared too slow. The declaration is about
    /// the problem's own cases, and yields to a choice by name.
    pub(super) fn declared_slow(&self, settings: &Settings, variant: Option<&str>) -> Vec<String> {
        let declared = variant.and_then(|variant| settings.variants.get(variant));
        let declared = declared.filter(|_| self.cases.is_none() && self.picked.is_empty());
        declared.map_or(Vec::new(), |declared| declared.slow.clone())
    }
}
