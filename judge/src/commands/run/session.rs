//! One round of `judge run`: each chosen solution is built, judged and reported.

use super::checked::CheckedBuild;
use super::watch::Watch;
use super::{Args, choose};
use crate::cases::Case;
use crate::commands::Status;
use crate::printable;
use crate::process::{Limits, Program, Runner};
use crate::report::run::RunReport;
use crate::report::{self, DIM, Format};
use crate::suite;
use crate::trial::Rules;
use crate::verdict::{CaseResult, Finding, Verdict};
use crate::workspace::build::{self, Built, Profile};
use crate::workspace::{Problem, Solution, Workspace};
use anstream::println;
use anyhow::{Result, anyhow};

pub fn run<'a>(args: &'a Args, watch: Option<&'a mut Watch>) -> Result<Status> {
    let mut session = Session {
        args,
        runners: (0..args.jobs)
            .map(|_| Runner::start())
            .collect::<Result<_>>()?,
        judged: Vec::new(),
        had_error: false,
        watch,
    };
    match &args.cmd {
        Some(command) if args.solutions.is_empty() && args.cases.cases.is_some() => {
            session.judge_command(command)?;
        }
        _ => session.judge_workspace()?,
    }
    Ok(session.end())
}

struct Session<'a> {
    args: &'a Args,
    runners: Vec<Runner>,
    /// Each solution's name and verdicts.
    judged: Vec<(String, Vec<Verdict>)>,
    had_error: bool,
    watch: Option<&'a mut Watch>,
}

impl Session<'_> {
    fn judge_command(&mut self, command: &str) -> Result<()> {
        let args = self.args;
        if let Some(watch) = &mut self.watch {
            watch.follow(args, None, &[]);
        }
        let program = Program::parse_existing(command)?;
        let (cases, rules) = (args.cases.find(None)?, args.rules.rules(None)?);
        self.judge(
            command,
            Ok((&program, &rules)),
            cases,
            0,
            &rules.limits,
            |_, _| {},
        );
        Ok(())
    }

    fn judge_workspace(&mut self) -> Result<()> {
        let args = self.args;
        let workspace = Workspace::find().map_err(|error| match args.cmd {
            Some(_) if args.solutions.is_empty() => {
                anyhow!("--cmd needs --cases DIR, or a problem's name")
            }
            _ => error,
        })?;
        let chosen = choose(&workspace, args)?;
        if let Some(watch) = &mut self.watch {
            watch.follow(args, Some(&workspace), &chosen);
        }
        let mut binaries = Vec::new();
        for (problem, solution) in &chosen {
            // A fault here is reported again when the problem's turn comes.
            binaries.extend(args.rules.tools(problem).unwrap_or_default());
            binaries.extend(args.cmd.is_none().then_some(&solution.binary));
        }
        let built = build::build(&workspace, binaries, Profile::Release)?;
        for (problem, solution) in chosen {
            if let Err(error) = self.judge_solution(&workspace, problem, solution, &built) {
                report::print_error(&error);
                self.had_error = true;
            }
        }
        Ok(())
    }

    fn judge_solution(
        &mut self,
        workspace: &Workspace,
        problem: &Problem,
        solution: &Solution,
        built: &Built,
    ) -> Result<()> {
        let args = self.args;
        let settings = problem.settings()?;
        let mut cases = args.cases.find(Some(problem))?;
        let skipped = args.cases.skip_slow(&mut cases, &settings, solution);
        let (name, program) = match &args.cmd {
            Some(command) => (command, Ok(Program::parse_existing(command)?)),
            None => (&solution.name, built.get(&solution.binary).cloned()),
        };
        args.rules.tools(problem)?;
        let rules = args.rules.rules(Some((problem, built)));
        let subject = match (&program, &rules) {
            (Ok(program), Ok(rules)) => Ok((program, rules)),
            (Err(errors), _) => Err(Finding::new(Verdict::CompileError, "").with_detail(errors)),
            (_, Err(error)) => {
                let text = format!("{error:#}");
                let (message, detail) = text.split_once('\n').unwrap_or((&text, ""));
                Err(Finding::judge_error(message).with_detail(detail))
            }
        };
        if cases.is_empty() {
            match subject {
                Err(finding) => {
                    report::print_error(&anyhow!(
                        "{name}: {} {}\n{}",
                        finding.verdict,
                        finding.message,
                        finding.detail
                    ));
                    self.judged.push((name.clone(), vec![finding.verdict]));
                }
                Ok(_) if skipped > 0 => {
                    report::print_warning(format!("{name} is declared too slow on every case"))
                }
                Ok(_) => report::print_warning(format!(
                    "{name} has no cases: put NAME.in and NAME.out in testcases/{}",
                    problem.name
                )),
            }
            return Ok(());
        }

        let mut checked = None;
        let mut first_failure = None;
        let limits = args.rules.limits(&settings);
        self.judge(name, subject, cases, skipped, &limits, |case, result| {
            if !matches!(
                result.verdict(),
                Verdict::WrongAnswer | Verdict::RuntimeError
            ) {
                return;
            }
            first_failure.get_or_insert_with(|| case.name.clone());
            if let (true, Ok(rules)) = (args.debug, &rules) {
                let checked = checked.get_or_insert_with(|| CheckedBuild::new(workspace, solution));
                let note = match checked {
                    Ok(checked) => checked.rerun(rules, case),
                    Err(error) => format!("The build with checks failed: {error:#}"),
                };
                result.finding = result.finding.clone().with_detail(note);
            }
        });
        if let Some(case) = first_failure
            .filter(|_| args.format == Format::Table && !args.debug && args.cmd.is_none())
        {
            let case = printable::shell_word(&case);
            println!("  {DIM}To rerun with overflow checks, add: --case {case} --debug{DIM:#}");
        }
        Ok(())
    }

    /// Reports on each case. Without a program and rules, every case gets the one finding.
    fn judge(
        &mut self,
        name: &str,
        subject: Result<(&Program, &Rules), Finding>,
        mut cases: Vec<Case>,
        skipped: usize,
        limits: &Limits,
        mut amend: impl FnMut(&Case, &mut CaseResult),
    ) {
        if let Some(watch) = &mut self.watch {
            if watch.is_outdated() {
                return;
            }
            watch.put_failures_first(name, &mut cases);
        }
        if self.args.format == Format::Table && !self.judged.is_empty() {
            println!();
        }
        let mut report = RunReport::begin(self.args.format, name, &cases, limits);
        // A save ends the round, so a watched one takes only as many cases as run at once.
        let step = self
            .watch
            .as_ref()
            .map_or(usize::MAX, |_| self.runners.len());
        for cases in cases.chunks(step) {
            if self.watch.as_mut().is_some_and(|watch| watch.is_outdated()) {
                return;
            }
            let mut add = |case: &Case, mut result: CaseResult| {
                amend(case, &mut result);
                if let Some(watch) = &mut self.watch {
                    watch.remember(name, &result);
                }
                report.add(result);
            };
            match &subject {
                Ok((program, rules)) => {
                    suite::judge_all(&mut self.runners, rules, program, cases, add)
                }
                Err(finding) => {
                    for case in cases {
                        add(case, CaseResult::not_run(&case.name, finding.clone()));
                    }
                }
            }
        }
        let verdicts = report
            .end(skipped)
            .iter()
            .map(CaseResult::verdict)
            .collect();
        self.judged.push((name.to_owned(), verdicts));
    }

    fn end(mut self) -> Status {
        let is_whole = !self.watch.as_mut().is_some_and(|watch| watch.is_outdated());
        let failed = self
            .judged
            .iter()
            .filter(|(_, verdicts)| Status::of(verdicts.iter().copied()) != Status::Success);
        let failed: Vec<&str> = failed.map(|(name, _)| name.as_str()).collect();
        if is_whole && self.args.format == Format::Table && self.judged.len() > 1 {
            let (total, others) = (self.judged.len(), printable::line(&failed.join(", ")));
            match failed.len() {
                0 => println!("\nAll {total} solutions passed."),
                count => println!(
                    "\n{} of {total} solutions passed. The others: {others}",
                    total - count
                ),
            }
        }
        match self.had_error {
            true => Status::JudgeFailed,
            false => Status::of(self.judged.into_iter().flat_map(|(_, verdicts)| verdicts)),
        }
    }
}
