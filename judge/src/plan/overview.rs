//! A problem at a glance, with nothing built.

use super::cases::CaseArgs;
use super::limits::Limiter;
use crate::process::MIB;
use crate::settings::{Merged, Settings};
use crate::workspace::{Problem, Role};
use anyhow::Result;
use serde::Serialize;

/// A line of `judge list --format json`.
#[derive(Serialize)]
pub struct Overview<'a> {
    pub problem: &'a str,
    pub title: Option<String>,
    pub url: Option<String>,
    /// In seconds.
    pub time_limit: f64,
    /// In MiB.
    pub memory_limit: f64,
    pub cases: usize,
    pub variants: Vec<&'a str>,
    pub tools: Vec<&'static str>,
}

impl<'a> Overview<'a> {
    pub fn of(problem: &'a Problem) -> Result<Self> {
        let package = CaseArgs::default().package(Some(problem))?;
        let settings = Merged::new(
            &package.settings,
            &problem.settings()?,
            &Settings::default(),
        )?
        .settings;
        let limits = Limiter::new(&settings, &[]).limits();
        let tools =
            Role::TOOLS.map(|role| problem.tool(role).map(|tool| tool.map(|_| role.name())));
        Ok(Self {
            problem: &problem.name,
            title: settings.title,
            url: settings.url,
            time_limit: limits.cpu.as_secs_f64(),
            memory_limit: limits.memory_bytes as f64 / MIB as f64,
            cases: package.cases.len(),
            variants: problem.variants().collect(),
            tools: tools
                .into_iter()
                .filter_map(Result::transpose)
                .collect::<Result<_>>()?,
        })
    }
}
