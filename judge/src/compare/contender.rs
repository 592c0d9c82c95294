//! The programs that are timed: each solution, or with sweeps each solution under each setting.

use super::record::Setting;
use crate::judging::Finding;
use crate::plan::{Entry, Plan};
use crate::process::Program;
use anyhow::{Result, ensure};
use std::str::FromStr;

/// Every pair of entries may be set against each other.
const MOST_SETTINGS: usize = 1000;

#[derive(Clone)]
pub struct Contender<'a> {
    pub solution: &'a Entry,
    pub name: String,
    /// Or its `CE`.
    pub program: Result<Program, Finding>,
    pub setting: Option<Setting>,
    /// In an ablation, the rules that it runs without.
    pub off: Option<Vec<String>>,
    /// Whether its output is the answer, where an input has none.
    pub is_reference: bool,
}

impl<'a> Contender<'a> {
    pub fn plain(solution: &'a Entry) -> Self {
        Self {
            solution,
            name: solution.source.name.clone(),
            program: solution.program.clone(),
            setting: None,
            off: None,
            is_reference: false,
        }
    }

    /// Each solution under every combination of the values of `sweeps`.
    pub fn all(plan: &'a Plan, sweeps: &[Sweep]) -> Result<Vec<Self>> {
        let mut all: Vec<Self> = plan.solutions.iter().map(Self::plain).collect();
        for (index, Sweep { name, values }) in sweeps.iter().enumerate() {
            let is_new = sweeps[..index].iter().all(|other| other.name != *name);
            ensure!(is_new, "{name} is swept twice: give all its values at once");
            ensure!(
                all.len() * values.len() <= MOST_SETTINGS,
                "the sweeps make more than {MOST_SETTINGS} entries"
            );
            let each_value = |one: Self| values.iter().map(move |value| one.with(name, value));
            all = all.into_iter().flat_map(each_value).collect();
        }
        Ok(all)
    }

    fn with(&self, name: &str, value: &str) -> Self {
        let mut setting = self.setting.clone().unwrap_or_else(|| Setting {
            solution: self.name.clone(),
            name: name.to_owned(),
            value: value.to_owned(),
            variables: Default::default(),
        });
        setting.variables.insert(name.to_owned(), value.to_owned());
        Self {
            name: format!("{} {name}={value}", self.name),
            program: (self.program.clone()).map(|program| program.with_variable(name, value)),
            setting: Some(setting),
            ..self.clone()
        }
    }
}

/// The values to try for an environment variable.
#[derive(Clone, Debug)]
pub struct Sweep {
    name: String,
    values: Vec<String>,
}

impl FromStr for Sweep {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (name, values) = text.split_once('=').ok_or("a sweep is NAME=V1,V2,…")?;
        let is_word = name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
        if !is_word || !name.starts_with(|c: char| !c.is_ascii_digit()) {
            return Err("a variable's name is letters, digits and _, with no digit first".into());
        }
        let values: Vec<String> = values.split(',').map(|value| value.trim().into()).collect();
        for (index, value) in values.iter().enumerate() {
            if value.is_empty() {
                return Err("a value is empty".into());
            } else if values[..index].contains(value) {
                return Err(format!("the value {value:?} is there twice"));
            }
        }
        let name = name.to_owned();
        Ok(Self { name, values })
    }
}
