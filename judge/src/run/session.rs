//! Rounds of `judge run`: each chosen solution is built, judged and reported.

use super::checked::CheckedBuild;
use super::declared;
use super::outputs::Outputs;
use super::watch::Watch;
use crate::cases::Case;
use crate::judging::{self, CaseResult, Status, Verdict};
use crate::plan::{self, Draft, Entry, Plan};
use crate::process::Runner;
use crate::report::run::{Layout, RunReport};
use crate::report::{self, Format};
use crate::workspace::build::Profile;
use anyhow::Result;
use std::collections::HashSet;

#[derive(clap::Args)]
pub struct Options {
    /// Rerun each WA and RE with overflow checks and debug assertions
    #[arg(long)]
    debug: bool,
    /// Stop a solution at its first failure
    #[arg(long)]
    fail_fast: bool,
    /// Do not try whether the cases that are declared too slow really are
    #[arg(long, overrides_with = "skip_slow")]
    skip_slow: bool,
    /// How many cases run at once. More than one makes times less steady
    #[arg(long, short, default_value_t = 1, value_parser = clap::value_parser!(u16).range(1..=256))]
    jobs: u16,
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    /// With --format json, print an object for each solution, with its score and its subtasks
    #[arg(long)]
    summary: bool,
}

pub fn once(drafts: &[Draft], options: &Options) -> Result<Status> {
    round(drafts, options, None)
}

/// Chooses and judges again on every save. It ends only on an interrupt, or if the first round
/// cannot start.
pub fn watched(choose: impl Fn() -> Result<Vec<Draft>>, options: &Options) -> Result<Status> {
    let mut watch = Watch::default();
    loop {
        let outcome = choose().and_then(|drafts| {
            watch.follow(&drafts);
            round(&drafts, options, Some(&mut watch))
        });
        match outcome {
            Err(error) if watch.saves == 0 => return Err(error),
            Err(error) => {
                report::print_error(&error);
                watch.follow_every_problem();
            }
            Ok(_) => {}
        }
        if !watch.is_outdated() {
            report::run::waiting();
        }
        watch.wait_for_save();
        report::run::new_round(watch.saves + 1);
    }
}

fn round(drafts: &[Draft], options: &Options, watch: Option<&mut Watch>) -> Result<Status> {
    let runners = (0..options.jobs).map(|_| Runner::start());
    let mut session = Session {
        options,
        runners: runners.collect::<Result<_>>()?,
        judged: Vec::new(),
        watch,
    };
    let (mut had_error, mut warned) = (false, HashSet::new());
    for plan in plan::build_all(drafts, Profile::Release)? {
        match plan {
            Ok(plan) => {
                // A problem's variants each have a plan, with the same warnings.
                let news = plan
                    .warnings
                    .iter()
                    .filter(|&warning| warned.insert(warning.clone()));
                news.for_each(report::print_warning);
                (plan.solutions.iter()).for_each(|solution| session.judge(&plan, solution));
            }
            // With no problem to watch, no save could mend it.
            Err(error) if drafts[0].problem.is_none() => return Err(error),
            Err(error) => {
                report::print_error(&error);
                had_error = true;
            }
        }
    }
    let status = session.end();
    Ok(if had_error {
        Status::JudgeFailed
    } else {
        status
    })
}

struct Session<'a> {
    options: &'a Options,
    runners: Vec<Runner>,
    /// Each solution's name and verdicts.
    judged: Vec<(String, Vec<Verdict>)>,
    watch: Option<&'a mut Watch>,
}

impl Session<'_> {
    /// Where the solution or a tool cannot run, every case gets that one finding.
    fn judge(&mut self, plan: &Plan, solution: &Entry) {
        let (name, mut cases) = (&solution.source.name, plan.cases_for(solution));
        let program = solution.program.as_ref();
        let subject = program.and_then(|program| Ok((program, plan.rules.as_ref()?)));
        if cases.is_empty() {
            report::run::nothing_ran(name, plan, subject.err());
            self.check_slow(plan, solution);
            let failure = subject
                .err()
                .map(|finding| (name.clone(), vec![finding.verdict]));
            return self.judged.extend(failure);
        }
        if self.is_outdated() {
            return;
        }
        // A save ends the round, so a watched one takes only as many cases as run at once.
        let mut step = usize::MAX;
        if let Some(watch) = &self.watch {
            watch.put_failures_first(name, &mut cases);
            step = self.runners.len();
        }
        let Options {
            format,
            debug,
            fail_fast,
            summary,
            ..
        } = *self.options;
        let layout = Layout::new(format, summary);
        let mut report = RunReport::begin(layout, name, &cases, plan, self.judged.is_empty());
        let (mut checked, mut outputs) = (None, Outputs::new(&plan.title, name));
        let is_last = |result: &CaseResult| fail_fast && result.verdict().blames_solution();
        for cases in cases.chunks(step) {
            if self.is_outdated() {
                return;
            }
            if report.results().last().is_some_and(is_last) {
                break;
            }
            let mut add = |case: &Case, mut result: CaseResult| {
                if let (true, Ok(rules)) = (debug && result.verdict().may_be_a_bug(), &plan.rules) {
                    let checked = checked.get_or_insert_with(|| CheckedBuild::new(plan, solution));
                    result.finding = result.finding.with_detail(checked.rerun(rules, case));
                }
                if let Some(watch) = &mut self.watch {
                    watch.remember(name, &result);
                }
                let output = result
                    .output
                    .take()
                    .filter(|_| report.would_explain(&result));
                result.output = output.and_then(|output| outputs.keep(&case.name, &output));
                report.add(case, result);
            };
            match subject {
                Ok((program, rules)) => judging::judge_until(
                    &mut self.runners,
                    rules,
                    program,
                    cases,
                    &is_last,
                    &mut add,
                ),
                Err(finding) => (cases.iter())
                    .for_each(|case| add(case, CaseResult::not_run(&case.name, finding.clone()))),
            }
        }
        let suggest_debug = !debug && solution.source.file().is_some();
        let results = report.end(plan, suggest_debug);
        let verdicts = results.iter().map(CaseResult::verdict_for_status);
        if let Some(expected) = solution.expect {
            let catch = results.iter().find(|result| result.verdict() == expected);
            report::declared::expectation(name, expected, catch, format);
        }
        self.judged
            .push((name.clone(), solution.as_declared(verdicts)));
        self.check_slow(plan, solution);
    }

    /// A watched round must not wait for a time-out on every save.
    fn check_slow(&mut self, plan: &Plan, solution: &Entry) {
        if self.watch.is_none() && !self.options.skip_slow {
            let doubts = declared::doubts_of_slow(plan, solution, &mut self.runners[0]);
            doubts.iter().for_each(report::print_warning);
        }
    }

    fn is_outdated(&mut self) -> bool {
        self.watch.as_mut().is_some_and(|watch| watch.is_outdated())
    }

    fn end(mut self) -> Status {
        if !self.is_outdated() && self.options.format == Format::Table && self.judged.len() > 1 {
            let passes = |verdicts: &[Verdict]| Status::of(verdicts.to_vec()) == Status::Success;
            let failed = self.judged.iter().filter(|(_, verdicts)| !passes(verdicts));
            let failed: Vec<&str> = failed.map(|(name, _)| name.as_str()).collect();
            report::run::tally(self.judged.len(), &failed);
        }
        Status::of(self.judged.into_iter().flat_map(|(_, verdicts)| verdicts))
    }
}
