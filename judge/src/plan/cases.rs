//! Which cases are judged.

use crate::cases::Package;
use crate::settings::{Settings, VariantSettings};
use crate::workspace::Problem;
use anyhow::{Result, ensure};
use std::path::PathBuf;

/// The flags that choose cases.
#[derive(Clone, Debug, Default, clap::Args)]
#[command(next_help_heading = "Cases")]
pub struct CaseArgs {
    /// A folder or a zip of cases, or a whole package, instead of the problem's own
    #[arg(long, value_name = "DIR")]
    pub cases: Option<PathBuf>,
    /// Only the cases of this name; `*` stands for any text
    #[arg(long = "case", value_name = "NAME")]
    pub picked: Vec<String>,
    /// Build and run the checker or the interactor that came with the cases
    #[arg(long)]
    pub trust: bool,
}

impl CaseArgs {
    /// All the cases, picked or not. A problem with no folder of cases has none.
    pub fn package(&self, problem: Option<&Problem>) -> Result<Package> {
        let own = problem
            .map(|problem| &problem.cases_folder)
            .filter(|folder| folder.exists());
        let path = self.cases.as_ref().or(own);
        let mut package = path.map_or(Ok(Package::default()), |path| Package::read(path))?;
        if let (None, Some(own)) = (&self.cases, own) {
            package.keep_saved_cases(own);
        }
        package.remark_on_unlisted();
        if let Some(problem) =
            problem.filter(|problem| self.cases.is_none() && !problem.named_cases.is_empty())
        {
            package = package.with_cases(problem.named_cases.clone())?;
        }
        if let Some(path) = &self.cases {
            ensure!(
                !package.cases.is_empty(),
                "there are no cases in {path:?}: a case is an input and an answer whose names differ \
                 in one word, such as NAME.in and NAME.out{}",
                String::from_iter(package.remarks.iter().flat_map(|remark| ["\n", remark]))
            );
        }
        match problem.and_then(|problem| problem.case_list.as_ref()) {
            Some(list) if self.cases.is_none() => package.with_list(list),
            _ => Ok(package),
        }
    }

    /// What is declared of `variant`. That is about the problem's own cases, and yields to a
    /// choice by name.
    pub(super) fn declared(&self, settings: &Settings, variant: Option<&str>) -> VariantSettings {
        let declared = variant.and_then(|variant| settings.variants.get(variant));
        let declared = declared.filter(|_| self.cases.is_none() && self.picked.is_empty());
        declared.cloned().unwrap_or_default()
    }
}
