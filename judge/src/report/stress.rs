//! `judge stress`.

use super::comparison::figures::{figure, grouped, times};
use super::generate::confirmation;
use super::style::{BAD, BOLD, DIM, GOOD, headline, print_warning};
use crate::cases::store::Stored;
use crate::judging::{Finding, Status, Verdict};
use crate::plan::{Draw, Sizes};
use crate::process::milliseconds;
use crate::stress::{
    Confirmation, Cost, Culprit, Ending, Fault, Programs, Rounds, Saved, Standing, Tally, Worst,
};
use crate::terminal::printable::{self, counted, shell_word};
use crate::workspace::{Problem, Role};
use anstream::println;
use anyhow::Result;
use std::path::Path;

const LINES_SHOWN: usize = 12;

pub fn compile_error(finding: &Finding) {
    println!("{}\n{}", headline(finding), finding.detail);
}

pub fn introduce(programs: &Programs, rounds: Rounds) {
    let solution = printable::line(&programs.plan.solutions[0].source.name);
    let reference = name_of(programs, Role::Reference);
    if let Some(reference) = reference
        .as_ref()
        .filter(|_| programs.reference_is_a_copy())
    {
        print_warning(format!(
            "{reference} is still a copy of {solution}, so they are likely to share any mistake"
        ));
    }
    let standard = match (reference, &programs.rules.checker) {
        _ if programs.rules.interactor.is_some() => "against the interactor".to_owned(),
        (Some(reference), Some(_)) => format!("against {reference}, by the checker"),
        (Some(reference), None) => format!("against {reference}"),
        (None, Some(_)) => "with no reference, by the checker alone".to_owned(),
        (None, None) => "with no reference, for crashes and limits alone".to_owned(),
    };
    println!("{BOLD}{solution}{BOLD:#} {standard}; {}", inputs(rounds));
}

pub fn introduce_slowest(programs: &Programs, rounds: Rounds) {
    let solution = printable::line(&programs.plan.solutions[0].source.name);
    println!(
        "{BOLD}{solution}{BOLD:#} on its worst input; {}",
        inputs(rounds)
    );
}

fn inputs(rounds: Rounds) -> String {
    let Sizes { least, most } = rounds.sizes;
    format!("seed {}, sizes {least}..{most}", rounds.first_seed)
}

/// The worst so far.
pub fn record(run: u64, cost: Cost) {
    println!("{DIM}Run {run}:{DIM:#} {}", amount(cost));
}

fn amount(cost: Cost) -> String {
    match cost {
        Cost::Time(time) => format!("{} ms", figure(milliseconds(time))),
        Cost::Nodes(nodes) => format!("{} nodes", grouped(nodes)),
    }
}

pub fn worst(programs: &Programs, worst: Worst, flags: &str) -> Result<()> {
    match &worst.time_out {
        Some(finding) => println!("Run {}: {}", worst.runs, headline(finding)),
        None => {
            let (runs, cost) = (counted(worst.runs as usize, "run"), amount(worst.cost));
            let gain = worst.best_fresh.map_or(String::new(), |fresh| {
                let gain = times(worst.cost.amount() / fresh.amount().max(1e-9));
                format!(", {gain} the worst that the generator made")
            });
            println!("The worst of {runs} takes {BOLD}{cost}{BOLD:#}{gain}");
            if programs.validator.is_none() {
                println!("With a validator, the hunt would also mutate the worst inputs.");
            }
        }
    }
    print_text("Input", &worst.input);
    match &worst.confirmation {
        Some(Confirmation::Confirmed(_)) | None => {}
        Some(other) => println!("The case has no answer: {}.", confirmation(other)),
    }
    print_saved(programs, &worst.folder, worst.stored?, flags);
    Ok(())
}

pub fn failure_found(round: u64, draw: Draw, verdict: Verdict, length: usize) {
    let (heading, length) = (heading(round, draw), counted(length, "byte"));
    println!("{heading}: {BAD}{verdict}{BAD:#} on an input of {length}");
}

/// `flags` are those that `judge run` needs to judge alike.
pub fn ending(programs: &Programs, ending: Ending, status: Status, flags: &str) -> Result<()> {
    match ending {
        Ending::NoFault(tally) => no_fault(programs, &tally, status),
        Ending::Saved(saved) => return counterexample(programs, saved, flags),
        Ending::AnotherFault {
            round,
            draw,
            fault,
            input,
        } => blame(programs, round, draw, &fault, &input),
        Ending::Discredited(case, finding) => {
            let case = printable::path(&case);
            println!(
                "But {BAD}the reference is at fault{BAD:#}: it fails {case}, which the solution passes."
            );
            print_finding(&finding);
        }
    }
    Ok(())
}

/// Says how much it means that nothing failed.
fn no_fault(programs: &Programs, tally: &Tally, status: Status) {
    let (rounds, seconds) = (
        counted(tally.rounds as usize, "round"),
        tally.time.as_secs_f64(),
    );
    let rate = tally.rounds as f64 / seconds;
    let news = if tally.accepted == 0 {
        "crash"
    } else {
        "failure"
    };
    println!("{GOOD}No {news}{GOOD:#} in {rounds} ({seconds:.1} s, {rate:.0} a second)");
    if tally.rounds > 1 && !tally.inputs_differ {
        print_warning(
            "every input was the same: the generator is run with SEED and SIZE, and should use them",
        );
    }
    if tally.accepted < tally.rounds {
        let unchecked = counted((tally.rounds - tally.accepted) as usize, "round");
        println!("The answers of {unchecked} were not checked.");
    }
    let standing = programs.reference.as_ref().map(|it| it.standing);
    if tally.accepted < tally.rounds && standing == Some(Standing::Unpruned) {
        println!(
            "The search with no rules does not finish on those. A smaller --size wastes none."
        );
    } else if status != Status::Success {
        print_warning(format!(
            "there is no reference: write one after `judge new {}:naive`, or give --reference-cmd, \
             or --no-reference if this is enough",
            programs.plan.title
        ));
    }
}

fn counterexample(programs: &Programs, saved: Saved, flags: &str) -> Result<()> {
    let (found, folder) = (&saved.found, &saved.folder);
    let remark = match (saved.is_smallest, &programs.validator) {
        (false, _) => "; --shrink-seconds would give it longer",
        (true, None) => "; with a validator it could be cut too",
        (true, Some(_)) => "",
    };
    match found.texts.input.len() {
        length if length == saved.first_length => println!("Found no shorter one{remark}"),
        length => println!("Shrunk to {}{remark}", counted(length, "byte")),
    }
    print_text("Input", &found.texts.input);
    if let Some(answer) = &found.texts.answer {
        print_text("The reference's answer", answer);
    }
    print_finding(&found.finding);
    print_saved(programs, folder, saved.stored?, flags);
    Ok(())
}

fn print_saved(programs: &Programs, folder: &Path, (name, stored): (String, Stored), flags: &str) {
    if stored == Stored::AnswerDiffers {
        print_warning(format!(
            "{name} has this input with another answer than the reference's, which was kept"
        ));
    }

    let (problem, mut command) = (programs.plan.draft.problem.as_ref(), "judge run".to_owned());
    let solution = &programs.plan.solutions[0].source;
    let name_in_problem = |problem: &Problem| match &solution.variant {
        Some(variant) => format!("{}:{variant}", problem.name),
        None => problem.name.clone(),
    };
    if let Some(problem) = problem {
        command += &format!(" {}", shell_word(&name_in_problem(problem)));
    }
    if problem.is_none_or(|problem| problem.cases_folder != *folder) {
        command += &format!(" --cases {}", printable::path(folder));
    }
    let file = printable::path(&folder.join(format!("{name}.in")));
    println!("Saved as {file}. To reproduce it:");
    println!("  {command} --case {}{flags}", shell_word(&name));
}

fn blame(
    programs: &Programs,
    round: u64,
    draw: Draw,
    Fault { culprit, finding }: &Fault,
    input: &[u8],
) {
    let (role, name) = match *culprit {
        Culprit::Helper(role) => (role.name(), name_of(programs, role)),
        _ => ("judging", None),
    };
    let name = name.map_or(String::new(), |name| format!(" ({name})"));
    println!(
        "{}: {BAD}the {role} is at fault{BAD:#}{name}, not the solution",
        heading(round, draw)
    );
    print_finding(finding);
    if !input.is_empty() {
        print_text("Input", input);
    }
    if let Some(generator) = &programs.generator {
        println!("To make that input again:\n  {}", generator.command(draw));
    }
    match finding.verdict {
        _ if *culprit != Culprit::Helper(Role::Reference) => {}
        Verdict::TimeLimit if draw.size > 1 => {
            println!("To keep to smaller inputs, add: --size {}", draw.size / 2);
        }
        Verdict::RuntimeError if programs.validator.is_none() => {
            println!("There is no validator to tell whether that input is valid.");
        }
        _ => {}
    }
}

fn heading(round: u64, Draw { seed, size }: Draw) -> String {
    format!("Round {round} (seed {seed}, size {size})")
}

fn name_of(programs: &Programs, role: Role) -> Option<String> {
    programs.name_of(role).map(printable::line)
}

fn print_finding(finding: &Finding) {
    println!("{}", headline(finding));
    print_indented(&finding.detail);
}

fn print_text(title: &str, text: &[u8]) {
    println!("{DIM}{title}:{DIM:#}");
    let start = String::from_utf8_lossy(&text[..text.len().min(64 << 10)]);
    print_indented(&printable::first_lines(&start, LINES_SHOWN));
}

fn print_indented(text: &str) {
    text.lines().for_each(|line| println!("    {line}"));
}
