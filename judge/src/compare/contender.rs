//! The programs that are timed: each solution, or with a sweep each solution under each value.

use super::record::Setting;
use crate::judging::Finding;
use crate::plan::{Entry, Plan};
use crate::process::Program;
use std::str::FromStr;

pub struct Contender<'a> {
    pub solution: &'a Entry,
    pub name: String,
    /// Or its `CE`.
    pub program: Result<Program, Finding>,
    pub setting: Option<Setting>,
}

impl<'a> Contender<'a> {
    pub fn all(plan: &'a Plan, sweep: Option<&Sweep>) -> Vec<Self> {
        let plain = |solution: &'a Entry| Self {
            solution,
            name: solution.source.name.clone(),
            program: solution.program.clone(),
            setting: None,
        };
        let Some(Sweep { name, values }) = sweep else {
            return plan.solutions.iter().map(plain).collect();
        };
        let swept = |solution: &'a Entry, value: &String| Self {
            solution,
            name: format!("{} {name}={value}", solution.source.name),
            program: (solution.program.clone()).map(|program| program.with_variable(name, value)),
            setting: Some(Setting {
                solution: solution.source.name.clone(),
                name: name.clone(),
                value: value.clone(),
            }),
        };
        let each_value = |solution| values.iter().map(move |value| swept(solution, value));
        plan.solutions.iter().flat_map(each_value).collect()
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
