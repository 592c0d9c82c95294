//! The limits of a problem and of each of its cases, from its merged settings.

use super::source::Source;
use super::statement::Statement;
use crate::cases::Index;
use crate::judging::{Doubts, Verdict};
use crate::process::{Limits, MIB};
use crate::settings::{self, Limit, Origin, Settings};
use crate::sort;
use crate::terminal::printable;
use std::collections::HashMap;
use std::time::Duration;

/// Turns the limits that are stated into those that hold for some solutions.
pub struct Limiter<'a> {
    settings: &'a Settings,
    time_factor: Factor,
    memory_factor: Factor,
}

/// The least that a limit may be multiplied by, since to keep that limit is to keep any.
#[derive(Clone, Copy)]
struct Factor {
    least: f64,
    is_certain: bool,
}

impl Factor {
    fn of(factors: &HashMap<String, Vec<Limit>>, solutions: &[Source]) -> Self {
        let mut possible = Vec::new();
        for solution in solutions.iter().filter(|_| !factors.is_empty()) {
            match solution
                .extension()
                .map(|extension| factors.get(&extension))
            {
                Some(Some(own)) => possible.extend(own),
                Some(None) => possible.push(Limit(1.0)),
                None => possible.extend(factors.values().flatten().chain([&Limit(1.0)])),
            }
        }
        let least = possible
            .iter()
            .map(|factor| factor.0)
            .reduce(f64::min)
            .unwrap_or(1.0);
        let is_certain = possible.iter().all(|factor| factor.0 == least);
        Self { least, is_certain }
    }
}

impl<'a> Limiter<'a> {
    pub fn new(settings: &'a Settings, solutions: &[Source]) -> Self {
        Self {
            settings,
            time_factor: Factor::of(&settings.time_factors, solutions),
            memory_factor: Factor::of(&settings.memory_factors, solutions),
        }
    }

    fn time(&self, limit: Limit) -> Duration {
        Duration::from_secs_f64(limit.0 * self.time_factor.least)
    }

    fn memory(&self, limit: Limit) -> u64 {
        (limit.0 * self.memory_factor.least * MIB as f64) as u64
    }

    pub fn limits(&self) -> Limits {
        let (settings, assumed) = (self.settings, self.settings.assumed.unwrap_or_default());
        let time = settings.time_limit.or(assumed.time_limit);
        let memory = settings.memory_limit.or(assumed.memory_limit);
        let output = settings
            .output_limit
            .unwrap_or(settings::DEFAULT_OUTPUT_LIMIT);
        Limits::for_solution(
            self.time(time.unwrap_or(settings::DEFAULT_TIME_LIMIT)),
            self.memory(memory.unwrap_or(settings::DEFAULT_MEMORY_LIMIT)),
            (output.0 * MIB as f64) as u64,
        )
    }

    pub fn doubts(&self) -> Doubts {
        let (settings, assumed) = (self.settings, self.settings.assumed.unwrap_or_default());
        let mut doubts = Doubts {
            excuses: Vec::new(),
            time_is_assumed: settings.time_limit.is_none() && assumed.time_limit.is_some(),
            memory_is_assumed: settings.memory_limit.is_none() && assumed.memory_limit.is_some(),
            least_time: assumed.least_time_limit.map(|limit| self.time(limit)),
        };
        for (verdict, factor, stated, flag) in [
            (
                Verdict::TimeLimit,
                self.time_factor,
                settings.time_limit,
                "--time-limit",
            ),
            (
                Verdict::MemoryLimit,
                self.memory_factor,
                settings.memory_limit,
                "--memory-limit",
            ),
        ] {
            if !factor.is_certain {
                doubts.excuse(
                    &[verdict],
                    &format!("the limit depends on the language: give {flag}"),
                );
            }
            if let (Some(files), None) = (&settings.unread, stated) {
                doubts.excuse(
                    &[verdict],
                    &format!("the judge does not read {files}: give {flag}"),
                );
            }
        }
        doubts
    }
}

/// Gives each case its subtask and its limits. One in several subtasks runs once, under the tightest.
pub fn give_terms(statement: &mut Statement, solutions: &[Source]) {
    let (settings, all) = (&statement.merged.settings, &statement.package.cases);
    let limiter = Limiter::new(settings, solutions);
    let (usual, index) = (limiter.limits(), Index::new(all));
    let is_contests = statement.merged.origin("subtasks") != Some(Origin::Problem);
    let mut cases = all.clone();
    for (subtask, name, worth) in statement.scoring.memberships() {
        let Some(&position) = index.select(name).first() else {
            continue;
        };
        let terms = &mut cases[position].terms;
        let time = subtask.time_limit.map(|limit| limiter.time(limit));
        let memory = subtask.memory_limit.map(|limit| limiter.memory(limit));
        if terms.group.is_none() {
            (terms.group, terms.worth) = (Some(subtask.name.clone()), Some(worth));
            (terms.time_limit, terms.memory_bytes) = (time, memory);
        }
        let differs = [
            tighten(&mut terms.time_limit, time, usual.cpu),
            tighten(&mut terms.memory_bytes, memory, usual.memory_bytes),
        ];
        terms.has_looser_limits |= is_contests && differs.contains(&true);
    }
    let mut unknown = Vec::new();
    for (pattern, own) in sort::entries(&settings.cases) {
        let positions = index.select(pattern);
        unknown.extend(positions.is_empty().then_some(pattern.as_str()));
        for position in positions {
            let terms = &mut cases[position].terms;
            terms.time_limit = own
                .time_limit
                .map(|limit| limiter.time(limit))
                .or(terms.time_limit);
            terms.memory_bytes = own
                .memory_limit
                .map(|limit| limiter.memory(limit))
                .or(terms.memory_bytes);
            terms.checker_args = own.checker_args.clone().or(terms.checker_args.take());
        }
    }
    if !unknown.is_empty() {
        let names = printable::short_line(&unknown.join(", "), 200);
        statement.package.remarks.push(format!(
            "{} names cases that are not there: {names}",
            settings::FILE_NAME
        ));
    }
    statement.package.cases = cases;
}

/// Lowers `limit` to `other`, where `None` stands for `usual`. Returns whether the two differed.
fn tighten<T: Copy + Ord>(limit: &mut Option<T>, other: Option<T>, usual: T) -> bool {
    let (ours, theirs) = (limit.unwrap_or(usual), other.unwrap_or(usual));
    if theirs < ours {
        *limit = other;
    }
    ours != theirs
}
