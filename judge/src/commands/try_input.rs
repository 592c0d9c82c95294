//! `judge try`.

use super::Status;
use crate::case_store::{self, CaseStore, Stored};
use crate::cases::Case;
use crate::process::{MIB, Program, Runner};
use crate::report::{self, DIM, mebibytes, milliseconds, style_of};
use crate::suite::RuleArgs;
use crate::trial::{self, Rules};
use crate::verdict::{Finding, Verdict};
use crate::workspace::build::{self, Profile};
use crate::workspace::{Problem, Workspace};
use crate::{failure, printable};
use anstream::{eprint, eprintln};
use anyhow::{Context, Result, ensure};
use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::Path;

const LARGEST_INPUT_MIB: u64 = 256;
const MOST_BYTES_ON_TERMINAL: u64 = 64 << 10;

const EXAMPLES: &str = "\
Examples:
  judge try two-sum                    paste an input, then press Ctrl-D
  judge try two-sum:naive --save big --accept < big.txt";

/// Run a solution on pasted input, show what it prints, and save the input as a case
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// PROBLEM or PROBLEM:VARIANT [default: the problem whose folder this is]
    solution: Option<String>,
    /// Save the input as a case of this name [default: ask, at a terminal]
    #[arg(long, value_name = "CASE")]
    save: Option<String>,
    /// Save the output as that case's answer
    #[arg(long, requires = "save")]
    accept: bool,
    /// Build with overflow checks and debug assertions
    #[arg(long)]
    debug: bool,
}

pub fn run(args: &Args) -> Result<Status> {
    args.save
        .as_deref()
        .map_or(Ok(()), case_store::check_name)?;
    let workspace = Workspace::find()?;
    let (problem, solution) = workspace.solution(args.solution.as_deref().unwrap_or(""))?;
    let flags = RuleArgs::default();
    let binaries = flags.tools(problem)?.into_iter().chain([&solution.binary]);
    let profile = if args.debug {
        Profile::Checked
    } else {
        Profile::Release
    };
    let built = build::build(&workspace, binaries, profile)?;
    let program = match built.get(&solution.binary) {
        Ok(program) => program,
        Err(errors) => {
            print_finding(&Finding::new(Verdict::CompileError, "").with_detail(errors));
            return Ok(Status::SolutionFailed);
        }
    };
    let rules = flags.rules(Some((problem, &built)))?;

    let mut runner = Runner::start()?;
    let case = Case::new("pasted", runner.scratch("pasted"), None);
    read_input(&case.input)?;
    let status = match rules.interactor {
        Some(_) => show_exchange(&mut runner, &rules, program, &case),
        None => show_run(&mut runner, &rules, program, &case.input)?,
    };

    let has_output = status == Status::Success && rules.interactor.is_none();
    let choice = match &args.save {
        Some(name) => Some((name.clone(), args.accept)),
        None if io::stdin().is_terminal() => ask_whether_to_save(has_output)?,
        None => None,
    };
    if let Some((name, accept)) = choice {
        let answer = (accept && has_output).then(|| trial::output_file(&runner));
        save(problem, &Case::new(name, case.input, answer))?;
    }
    Ok(status)
}

fn read_input(file: &Path) -> Result<()> {
    if io::stdin().is_terminal() {
        eprintln!("{DIM}Paste the input, then press Ctrl-D on an empty line.{DIM:#}");
    }
    let limit = LARGEST_INPUT_MIB * MIB;
    let length = io::copy(&mut io::stdin().take(limit + 1), &mut File::create(file)?);
    ensure!(
        length.context("cannot take in the input")? <= limit,
        "the input is larger than the limit of {LARGEST_INPUT_MIB} MiB"
    );
    Ok(())
}

/// The solution's output goes to standard output, and all else to standard error.
fn show_run(runner: &mut Runner, rules: &Rules, program: &Program, input: &Path) -> Result<Status> {
    let output = trial::output_file(runner);
    let outcome = runner.run(program, &rules.limits, input, &output)??;
    let mut output = File::open(output)?;
    if io::stdout().is_terminal() {
        let mut start = Vec::new();
        output
            .take(MOST_BYTES_ON_TERMINAL)
            .read_to_end(&mut start)?;
        eprintln!("{DIM}Output:{DIM:#}");
        anstream::println!("{}", printable::lines(&String::from_utf8_lossy(&start)));
        if outcome.output_bytes > MOST_BYTES_ON_TERMINAL {
            eprintln!(
                "{DIM}… of {} bytes. Send it to a file to see it all.{DIM:#}",
                outcome.output_bytes
            );
        }
    } else if let Err(error) =
        io::copy(&mut output, &mut io::stdout()).and_then(|_| io::Write::flush(&mut io::stdout()))
    {
        ensure!(
            error.kind() == io::ErrorKind::BrokenPipe,
            "cannot write the output: {error}"
        );
    }
    if !outcome.stderr.is_empty() {
        eprintln!(
            "{DIM}Standard error:{DIM:#}\n{}",
            printable::lines(&outcome.stderr)
        );
    }
    let (time, memory) = (
        milliseconds(outcome.cpu),
        mebibytes(outcome.memory_bytes / 1024),
    );
    eprintln!("{DIM}{time:.1} ms, {memory:.1} MiB{DIM:#}");
    Ok(match failure::find(&outcome, &rules.limits) {
        None => Status::Success,
        Some(failure) => {
            // Its detail is the standard error that has just been shown.
            print_finding(&Finding::new(failure.verdict, failure.message));
            Status::SolutionFailed
        }
    })
}

/// The input of an interactive problem is the interactor's.
fn show_exchange(runner: &mut Runner, rules: &Rules, program: &Program, case: &Case) -> Status {
    let result = rules.judge(runner, program, case);
    anstream::println!("{}", result.transcript.as_deref().unwrap_or(""));
    print_finding(&result.finding);
    Status::of([result.verdict()])
}

fn print_finding(
    Finding {
        verdict,
        message,
        detail,
    }: &Finding,
) {
    let style = style_of(*verdict);
    eprintln!(
        "{}",
        format!("{style}{verdict}{style:#} {message}\n{detail}").trim_end()
    );
}

/// The case's name, and whether the output is its answer.
fn ask_whether_to_save(has_output: bool) -> Result<Option<(String, bool)>> {
    let ask = |question: &str| -> Result<String> {
        eprint!("{question} ");
        let reply = io::stdin().lines().next().transpose()?;
        Ok(reply.unwrap_or_default().trim().to_owned())
    };
    loop {
        let name = ask("To save it as a case, type a name (Enter skips):")?;
        match case_store::check_name(&name) {
            _ if name.is_empty() => return Ok(None),
            Err(error) => report::print_error(&error),
            Ok(()) => {
                let accept =
                    has_output && ask("Is that output right? [y/N]")?.starts_with(['y', 'Y']);
                return Ok(Some((name, accept)));
            }
        }
    }
}

fn save(problem: &Problem, case: &Case) -> Result<()> {
    let mut store = CaseStore::open(&problem.cases_folder)?;
    let (name, stored) = store.add(case)?;
    store.commit()?;
    let file = |kind: &str| super::shown(&problem.cases_folder.join(format!("{name}.{kind}")));
    let (input, answer) = (file("in"), file("out"));
    match stored {
        Stored::Added if case.answer.is_some() => eprintln!("Saved {input} and {answer}"),
        Stored::Added => eprintln!("Saved {input}. Write its answer in {answer}"),
        Stored::AlreadyThere => eprintln!("It is already saved as {input}"),
        Stored::AnswerDiffers => report::print_warning(format!(
            "{input} is there with another answer, which was kept"
        )),
    }
    Ok(())
}
