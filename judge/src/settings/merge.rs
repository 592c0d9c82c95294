//! The one place where a package, a problem's settings and the flags meet.
//!
//! Each is a layer of [`Settings`]. A higher layer replaces the keys that it states, and also
//! removes those that would undo them: a checker outranks a comparison, and a case's limit the
//! problem's, so neither may show through from below.

use super::file::{CaseSettings, Settings};
use super::values::{Mode, Protocol};
use anyhow::Result;
use std::collections::HashMap;
use toml::{Table, Value};
use wildmatch::WildMatch;

/// The keys that together say how an output is checked.
const CHECKING: [&str; 8] = [
    "compare",
    "tolerance",
    "checker",
    "interactor",
    "checker_folder",
    "protocol",
    "checker_args",
    "passes",
];
/// The keys that a package has only for the sake of others, so losing one is no news.
const AUXILIARY: [&str; 6] = [
    "cases",
    "protocol",
    "checker_args",
    "checker_folder",
    "validator_args",
    "unscored",
];

/// Who has stated a setting.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    Package,
    /// A package, by way of `problem.toml`.
    Import,
    Problem,
    Flag,
}

pub struct Merged {
    pub settings: Settings,
    /// What the problem's own settings leave of the package's.
    pub taken: Settings,
    /// The package's keys that the problem's own have changed.
    pub overruled: Table,
    origins: HashMap<String, Origin>,
}

impl Merged {
    pub fn new(package: &Settings, problem: &Settings, flags: &Settings) -> Result<Self> {
        let (mut taken, own) = (package.clone(), Table::try_from(problem)?);
        taken.yield_to(problem, Origin::Problem);
        let mut table = Table::try_from(&taken)?;
        table.retain(|key, _| key == "cases" || !own.contains_key(key));
        let taken = Settings::of_table(&table)?;
        let mut origins =
            HashMap::from_iter(table.keys().map(|key| (key.clone(), Origin::Package)));

        for (key, value) in &own {
            let is_imported = problem.imported.get(key) == Some(value);
            origins.insert(
                key.clone(),
                if is_imported {
                    Origin::Import
                } else {
                    Origin::Problem
                },
            );
        }
        overlay(&mut table, own);
        let mut overruled = Table::try_from(package)?;
        overruled.retain(|key, value| table.get(key) != Some(value) && !AUXILIARY.contains(&key));

        let mut stated = Settings::of_table(&table)?;
        stated.yield_to(flags, Origin::Flag);
        let (mut table, typed) = (Table::try_from(stated)?, Table::try_from(flags)?);
        origins.extend(typed.keys().map(|key| (key.clone(), Origin::Flag)));
        overlay(&mut table, typed);
        origins.retain(|key, _| table.contains_key(key));
        let mut settings = Settings::of_table(&table)?;
        settings.variants.clone_from(&problem.variants);
        Ok(Self {
            settings,
            taken,
            overruled,
            origins,
        })
    }

    /// `None` if nobody has stated `key`.
    pub fn origin(&self, key: &str) -> Option<Origin> {
        self.origins.get(key).copied()
    }
}

impl Settings {
    /// By way of text, since a second deserialiser of so many keys is slow to compile.
    fn of_table(table: &Table) -> Result<Self> {
        Ok(toml::from_str(&table.to_string())?)
    }

    /// Without what an import wrote and the user has not changed, which gives way to a new package.
    /// A lone checker replaces `only_checking`.
    pub fn without_imported(&self, only_checking: bool) -> Result<Self> {
        let mut table = Table::try_from(self)?;
        let is_replaced = |(key, _): &(String, _)| {
            !only_checking || CHECKING.contains(&&**key) || key.starts_with("untrusted_")
        };
        let (mut imported, kept): (Table, Table) =
            self.imported.clone().into_iter().partition(is_replaced);
        let is_edited = |key: &&str| {
            table
                .get(*key)
                .is_some_and(|own| imported.get(*key) != Some(own))
        };
        if CHECKING.iter().any(is_edited) {
            imported.retain(|key, _| !CHECKING.contains(&key));
        }
        subtract(&mut table, &imported);
        let mut own = Self::of_table(&table)?;
        own.variants.clone_from(&self.variants);
        own.imported = kept;
        Ok(own)
    }

    fn yield_to(&mut self, upper: &Self, origin: Origin) {
        self.yield_checking(upper, origin == Origin::Flag);
        self.yield_limits(upper);
        if upper.validator.is_some() {
            (self.validator, self.validator_args) = (None, None);
        }
        if !upper.subtasks.is_empty() {
            self.unscored = None;
        }
        self.cases.retain(|_, case| !case.is_empty());
    }

    fn yield_checking(&mut self, upper: &Self, is_flag: bool) {
        let has_tool = upper.checker.is_some() || upper.interactor.is_some();
        let compares = upper.compare.is_some() || upper.tolerance.is_some();
        // A flag is about this run alone. A problem's interactor may well need no checker.
        let replaces_checker = match is_flag {
            true => upper.ignore_case.is_some(),
            false => upper.interactor.is_some(),
        };
        if compares || replaces_checker || upper.checker.is_some() {
            (self.checker, self.untrusted_checker) = (None, None);
        }
        if upper.interactor.is_some() {
            (self.interactor, self.untrusted_interactor) = (None, None);
        }
        if has_tool || (is_flag && upper.compare.is_some()) {
            self.unsupported = None;
        }

        let is_interactive = self.interactor.is_some() || self.untrusted_interactor.is_some();
        let speaks_kattis =
            upper.protocol == Some(Protocol::Kattis) || upper.compare == Some(Mode::Kattis);
        let compares_otherwise = compares
            && !is_interactive
            && (upper.compare.is_none() || upper.compare != self.compare);
        if upper.checker_args.is_some() || ((has_tool || compares_otherwise) && !speaks_kattis) {
            self.checker_args = None;
            self.cases
                .values_mut()
                .for_each(|case| case.checker_args = None);
        }
        if !is_flag
            && has_tool
            && is_interactive
            && self.protocol.unwrap_or_default() != upper.protocol.unwrap_or_default()
        {
            self.unsupported = Some(
                "the package's interactor and the problem's checker speak different protocols"
                    .to_owned(),
            );
        }
        if (has_tool || compares) && !is_interactive && self.checker.is_none() {
            (self.protocol, self.checker_folder, self.any_output) = (None, None, None);
        }

        self.compare
            .take_if(|_| has_tool || upper.tolerance.is_some());
        self.tolerance
            .take_if(|_| has_tool || upper.compare.is_some_and(|mode| mode != Mode::Floats));
        self.ignore_case
            .take_if(|_| upper.compare == Some(Mode::Exact));
    }

    fn yield_limits(&mut self, upper: &Self) {
        if upper.time_limit.is_some() {
            self.time_factors.clear();
            self.subtasks
                .iter_mut()
                .for_each(|subtask| subtask.time_limit = None);
        }
        if upper.memory_limit.is_some() {
            self.memory_factors.clear();
            self.subtasks
                .iter_mut()
                .for_each(|subtask| subtask.memory_limit = None);
        }
        let mut clear = |pattern: &str, upper: &CaseSettings| {
            if upper.is_empty() {
                return;
            }
            let wild = WildMatch::new(pattern);
            for (_, case) in self.cases.iter_mut().filter(|(name, _)| wild.matches(name)) {
                case.time_limit.take_if(|_| upper.time_limit.is_some());
                case.memory_limit.take_if(|_| upper.memory_limit.is_some());
                case.checker_args.take_if(|_| upper.checker_args.is_some());
            }
        };
        clear(
            "*",
            &CaseSettings::limits(upper.time_limit, upper.memory_limit),
        );
        for subtask in &upper.subtasks {
            let limits = CaseSettings::limits(subtask.time_limit, subtask.memory_limit);
            subtask
                .patterns()
                .for_each(|pattern| clear(pattern, &limits));
        }
        for (pattern, case) in &upper.cases {
            clear(pattern, case);
        }
    }
}

/// A table within both is merged key by key. Anything else is replaced whole.
fn overlay(lower: &mut Table, upper: Table) {
    for (key, value) in upper {
        match (lower.get_mut(&key), value) {
            (Some(Value::Table(lower)), Value::Table(upper)) => overlay(lower, upper),
            (_, value) => drop(lower.insert(key, value)),
        }
    }
}

/// Removes from `table` what `other` has too.
pub(super) fn subtract(table: &mut Table, other: &Table) {
    table.retain(|key, value| match (value, other.get(key)) {
        (Value::Table(inner), Some(Value::Table(other))) => {
            subtract(inner, other);
            !inner.is_empty()
        }
        (value, other) => other != Some(value),
    });
}
