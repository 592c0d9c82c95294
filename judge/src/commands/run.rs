//! `judge run`.

use super::Status;
use crate::cases::Case;
use crate::printable;
use crate::process::{Program, Runner};
use crate::report::run::RunReport;
use crate::report::{self, DIM, Format};
use crate::suite::{self, CaseArgs, RuleArgs};
use crate::trial::Rules;
use crate::verdict::{CaseResult, Finding, Verdict};
use crate::workspace::build::{self, Built, Profile};
use crate::workspace::{Problem, Solution, Workspace};
use anstream::println;
use anyhow::{Result, anyhow, ensure};

const EXAMPLES: &str = "\
Examples:
  judge run                   every problem's main solution
  judge run two-sum:naive     one variant
  judge run two-sum --case 3 --debug
  judge run --cmd 'python3 solve.py' --cases tests --time-limit 1";

/// Build solutions, run them on their cases, and check and time them
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// PROBLEM or PROBLEM:VARIANT [default: the problem whose folder this is, or all]
    #[arg(value_name = "SOLUTION")]
    solutions: Vec<String>,
    /// Judge this program instead, in any language. No shell is involved
    #[arg(long, value_name = "COMMAND", conflicts_with_all = ["variants", "debug"])]
    cmd: Option<String>,
    /// Judge each problem's variants too
    #[arg(long)]
    variants: bool,
    /// Rerun each WA and RE with overflow checks and debug assertions
    #[arg(long)]
    debug: bool,
    /// How many cases run at once. More than one makes times less steady
    #[arg(long, short, default_value_t = 1, value_parser = clap::value_parser!(u16).range(1..=256))]
    jobs: u16,
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    #[command(flatten)]
    cases: CaseArgs,
    #[command(flatten)]
    rules: RuleArgs,
}

pub fn run(args: &Args) -> Result<Status> {
    let mut session = Session {
        args,
        runners: (0..args.jobs)
            .map(|_| Runner::start())
            .collect::<Result<_>>()?,
        judged: Vec::new(),
        had_error: false,
    };
    match &args.cmd {
        Some(command) if args.solutions.is_empty() && args.cases.cases.is_some() => {
            let program = Program::parse_existing(command)?;
            let (cases, rules) = (args.cases.find(None)?, args.rules.rules(None)?);
            session.judge(
                command,
                Ok((&program, &rules)),
                &cases,
                0,
                &rules.limits,
                |_, _| {},
            );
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
}

impl Session<'_> {
    fn judge_workspace(&mut self) -> Result<()> {
        let args = self.args;
        let workspace = Workspace::find().map_err(|error| match args.cmd {
            Some(_) if args.solutions.is_empty() => {
                anyhow!("--cmd needs --cases DIR, or a problem's name")
            }
            _ => error,
        })?;
        let chosen = choose(&workspace, args)?;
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
        self.judge(name, subject, &cases, skipped, &limits, |case, result| {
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
        cases: &[Case],
        skipped: usize,
        limits: &crate::process::Limits,
        mut amend: impl FnMut(&Case, &mut CaseResult),
    ) {
        if self.args.format == Format::Table && !self.judged.is_empty() {
            println!();
        }
        let mut report = RunReport::begin(self.args.format, name, cases, limits);
        match subject {
            Ok((program, rules)) => {
                suite::judge_all(
                    &mut self.runners,
                    rules,
                    program,
                    cases,
                    |case, mut result| {
                        amend(case, &mut result);
                        report.add(result);
                    },
                );
            }
            Err(finding) => {
                for case in cases {
                    report.add(CaseResult::not_run(&case.name, finding.clone()));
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

    fn end(self) -> Status {
        let failed = self
            .judged
            .iter()
            .filter(|(_, verdicts)| Status::of(verdicts.iter().copied()) != Status::Success);
        let failed: Vec<&str> = failed.map(|(name, _)| name.as_str()).collect();
        if self.args.format == Format::Table && self.judged.len() > 1 {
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

/// The solutions that the command line names.
fn choose<'a>(workspace: &'a Workspace, args: &Args) -> Result<Vec<(&'a Problem, &'a Solution)>> {
    let mut names: Vec<&str> = args.solutions.iter().map(String::as_str).collect();
    if names.is_empty() {
        let is_specific = args.cmd.is_some() || args.cases.cases.is_some();
        if workspace.current_problem().is_some() || (is_specific && workspace.problems.len() > 1) {
            names.push("");
        } else {
            names.extend(
                workspace
                    .problems
                    .iter()
                    .map(|problem| problem.name.as_str()),
            );
        }
    }
    ensure!(
        !names.is_empty(),
        "there are no problems yet: add one with `judge new NAME`"
    );
    let mut chosen = Vec::new();
    for name in names {
        let (problem, solution) = workspace.solution(name)?;
        match args.variants && solution.variant.is_none() {
            true => chosen.extend(problem.solutions.iter().map(|solution| (problem, solution))),
            false => chosen.push((problem, solution)),
        }
    }
    Ok(chosen)
}

/// A solution built with overflow checks and debug assertions.
struct CheckedBuild {
    program: Program,
    runner: Runner,
}

impl CheckedBuild {
    fn new(workspace: &Workspace, solution: &Solution) -> Result<Self> {
        let built = build::build(workspace, [&solution.binary], Profile::Checked)?;
        Ok(Self {
            program: built
                .get(&solution.binary)
                .map_err(|errors| anyhow!("{errors}"))?
                .clone(),
            runner: Runner::start()?,
        })
    }

    /// What the checks found, as a line for the case's detail.
    fn rerun(&mut self, rules: &Rules, case: &Case) -> String {
        // The checks cost time, and their findings matter more than the limit.
        let mut rules = rules.clone();
        rules.limits.cpu *= 5;
        let Finding {
            verdict, message, ..
        } = rules.judge(&mut self.runner, &self.program, case).finding;
        let found = match verdict {
            Verdict::WrongAnswer => "none failed, and the answer is still wrong".to_owned(),
            Verdict::RuntimeError => message,
            _ => format!("{verdict} {message}"),
        };
        format!("With overflow checks and debug assertions: {found}")
    }
}
