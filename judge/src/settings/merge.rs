//! Laying a package's settings under the user's own, for `import` and for `run --cases` alike.

use super::file::Settings;
use super::values::Protocol;
use anyhow::Result;
use toml::Table;

/// The keys that together say how an output is checked, so none is taken without the others.
const CHECKING: [&str; 5] = [
    "compare",
    "tolerance",
    "ignore_case",
    "checker",
    "unsupported",
];
/// The keys that mean something only with the package's checker or interactor.
const OF_PROGRAMS: [&str; 3] = ["protocol", "passes", "checker_args"];

/// The programs that a problem has in `tools/`, which no key names.
#[derive(Clone, Copy, Default)]
pub struct OwnTools {
    pub checker: bool,
    pub interactor: bool,
    pub validator: bool,
}

/// A package's settings, parted by whether the user's own leave room for them.
pub struct Merger {
    pub taken: Table,
    /// Only those that differ from the user's.
    pub left: Table,
}

impl Merger {
    pub fn new(own: &Settings, tools: OwnTools, package: &Settings) -> Result<Self> {
        let stated = Table::try_from(own)?;
        let mut yielding: Vec<&str> = stated.keys().map(String::as_str).collect();
        let has_checker = tools.checker || own.checker.is_some();
        let has_interactor = tools.interactor || own.interactor.is_some();
        let has_protocol = has_checker || has_interactor || own.protocol.is_some();
        let protocols: [Protocol; 2] = [own, package].map(|side| side.protocol.unwrap_or_default());
        if has_checker || has_interactor || own.compare.is_some() || own.tolerance.is_some() {
            yielding.extend(CHECKING);
        }
        if has_interactor || (has_protocol && protocols[0] != protocols[1]) {
            yielding.extend(["checker", "interactor"]);
        }
        if tools.validator || own.validator.is_some() {
            yielding.extend(["validator", "validator_args"]);
        }
        let offered = Table::try_from(package)?;
        let is_taken = |key: &&str| offered.contains_key(*key) && !yielding.contains(key);
        let uses_arguments = ["compare", "checker", "interactor"].iter().any(is_taken);
        if !uses_arguments {
            yielding.extend(OF_PROGRAMS);
        }

        let mut package = package.clone();
        package.drop_narrower_limits(own.time_limit.is_some(), own.memory_limit.is_some());
        if !uses_arguments {
            package
                .cases
                .values_mut()
                .for_each(|case| case.checker_args = None);
        }
        package.cases.retain(|_, case| !case.is_empty());

        let (mut left, taken): (Table, Table) = Table::try_from(package)?
            .into_iter()
            .partition(|(key, _)| yielding.contains(&key.as_str()));
        left.retain(|key, value| stated.get(key) != Some(value));
        Ok(Self { taken, left })
    }

    /// `own`, with what was taken.
    pub fn apply(&self, own: Settings) -> Result<Settings> {
        let mut table = Table::try_from(&own)?;
        table.extend(self.taken.clone());
        let mut merged: Settings = table.try_into()?;
        merged.variants = own.variants;
        Ok(merged)
    }
}
