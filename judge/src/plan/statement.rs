//! All that is stated of how a problem is judged: its package, under its settings, under the flags.

use super::cases::CaseArgs;
use super::draft::Draft;
use crate::cases::{self, Case, Index, Package};
use crate::judging::scoring::Scoring;
use crate::process::MIB;
use crate::settings::{self, Limit, Merger, OwnTools, Settings};
use crate::terminal::printable;
use crate::workspace::{Problem, Role};
use anyhow::{Context, Result};
use std::path::Path;
use std::time::Duration;

pub struct Statement {
    pub settings: Settings,
    /// With only the cases that were picked, each with its terms.
    pub package: Package,
    pub scoring: Scoring,
    /// The package's programs that may not run, for want of `--trust`.
    pub untrusted: Vec<Role>,
}

pub fn own_tools(problem: &Problem) -> OwnTools {
    let has = |role: Role| !matches!(problem.tool(role), Ok(None));
    OwnTools {
        checker: has(Role::Checker),
        interactor: has(Role::Interactor),
        validator: has(Role::Validator),
    }
}

impl Statement {
    pub fn read(draft: &Draft) -> Result<Self> {
        let problem = draft.problem.as_ref();
        let mut this = Self {
            settings: problem
                .map(Problem::settings)
                .transpose()?
                .unwrap_or_default(),
            package: Package::default(),
            scoring: Scoring::default(),
            untrusted: Vec::new(),
        };
        if let Some(flags) = &draft.cases {
            this.package = flags.package(problem)?;
            if flags.cases.is_some() && !this.own_subtasks_fit() {
                this.settings.subtasks.clear();
                this.settings.cases.clear();
            }
            if this.package.format.is_some() {
                this.take_in_package(draft, flags)?;
            }
        }
        draft.rules.overrule(&mut this.settings)?;
        this.package.remark_on_time_limit(&this.settings);
        this.scoring =
            Scoring::new(&this.settings, &this.package.cases).with_context(|| match problem {
                Some(problem) => format!("cannot score {}", problem.name),
                None => "cannot score the package".to_owned(),
            })?;
        if let Some(flags) = &draft.cases {
            this.give_terms();
            this.package.cases =
                cases::pick(std::mem::take(&mut this.package.cases), &flags.picked)?;
        }
        Ok(this)
    }

    /// Whether the problem's subtasks are about the cases that `--cases` has brought.
    fn own_subtasks_fit(&self) -> bool {
        let (index, subtasks) = (Index::new(&self.package.cases), &self.settings.subtasks);
        let mut patterns = subtasks
            .iter()
            .flat_map(|subtask| subtask.cases.iter().chain(subtask.case_points.keys()));
        !subtasks.is_empty() && patterns.all(|pattern| !index.select(pattern).is_empty())
    }

    fn take_in_package(&mut self, draft: &Draft, flags: &CaseArgs) -> Result<()> {
        let tools = draft.problem.as_ref().map(own_tools).unwrap_or_default();
        let mut merger = Merger::new(&self.settings, tools, &self.package.settings)?;
        merger.taken.remove("validator");
        for role in [Role::Checker, Role::Interactor] {
            if !flags.trust
                && let Some(path) = merger.taken.remove(role.name())
                && !draft.rules.replaces(role)
            {
                let name = Path::new(path.as_str().unwrap_or_default())
                    .file_name()
                    .unwrap_or_default();
                self.package.remarks.push(format!(
                    "the package's {} ({}) is not run: add --trust to build and run it",
                    role.name(),
                    name.to_string_lossy()
                ));
                self.untrusted.push(role);
            }
        }
        if !merger.left.is_empty() {
            let keys: Vec<&str> = merger.left.keys().map(String::as_str).collect();
            let remark = format!(
                "the problem's own settings hold in place of the package's {}",
                keys.join(", ")
            );
            self.package.remarks.push(remark);
        }
        self.settings = merger.apply(std::mem::take(&mut self.settings))?;
        Ok(())
    }

    /// A case in several subtasks runs once, under the tightest of their limits.
    fn give_terms(&mut self) {
        let time = |limit: Option<Limit>| limit.map(|limit| Duration::from_secs_f64(limit.0));
        let memory = |limit: Option<Limit>| limit.map(|limit| (limit.0 * MIB as f64) as u64);
        let (index, mut unknown) = (Index::new(&self.package.cases), Vec::new());
        let mut cases: Vec<Case> = self.package.cases.clone();
        for (subtask, name, worth) in self.scoring.memberships() {
            let Some(&position) = index.select(name).first() else {
                unknown.push(name);
                continue;
            };
            let terms = &mut cases[position].terms;
            terms.group.get_or_insert_with(|| subtask.name.clone());
            terms.worth.get_or_insert(worth);
            terms.time_limit = terms
                .time_limit
                .into_iter()
                .chain(time(subtask.time_limit))
                .min();
            terms.memory_bytes = terms
                .memory_bytes
                .into_iter()
                .chain(memory(subtask.memory_limit))
                .min();
        }
        for (pattern, own) in &self.settings.cases {
            let positions = index.select(pattern);
            unknown.extend(positions.is_empty().then_some(pattern.as_str()));
            for position in positions {
                let terms = &mut cases[position].terms;
                terms.time_limit = time(own.time_limit).or(terms.time_limit);
                terms.memory_bytes = memory(own.memory_limit).or(terms.memory_bytes);
                terms.checker_args = own.checker_args.clone().or(terms.checker_args.take());
            }
        }
        // An adapter has warned of its own.
        if !unknown.is_empty() && self.package.settings.subtasks.is_empty() {
            let names = printable::short_line(&unknown.join(", "), 200);
            self.package.remarks.push(format!(
                "{} names cases that are not there: {names}",
                settings::FILE_NAME
            ));
        }
        self.package.cases = cases;
    }
}
