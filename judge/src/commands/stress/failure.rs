//! What `judge stress` does with a fault: it names the culprit, and if that is the solution it
//! shrinks the input, saves it and says how to run it again.

use super::Args;
use crate::case_store::{CaseStore, Stored};
use crate::cases::Case;
use crate::commands::{Status, shown};
use crate::printable::{self, counted, shell_word};
use crate::report::{self, BAD, DIM, progress};
use crate::stress::cast::{Cast, Subject};
use crate::stress::shrink::Counterexample;
use crate::stress::{Culprit, Draw, Fault, Rig};
use crate::suite::CaseArgs;
use crate::verdict::{Finding, Verdict};
use anstream::println;
use anyhow::Result;
use clap::ValueEnum;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

/// Where a failure is saved when there is no problem.
const DEFAULT_FOLDER: &str = "stress-cases";
const LINES_SHOWN: usize = 12;

pub fn settle(
    args: &Args,
    subject: Option<Subject>,
    rig: &mut Rig,
    (round, draw): (u64, Draw),
    fault: Fault,
) -> Result<Status> {
    let Draw { seed, size } = draw;
    let heading = format!("Round {round} (seed {seed}, size {size})");
    if fault.culprit != Culprit::Solution {
        blame_another(rig, &heading, draw, &fault);
        return Ok(Status::JudgeFailed);
    }
    let mut found = Counterexample::take(rig, draw, fault.finding)?;
    let (verdict, length) = (found.finding.verdict, found.input.len());
    println!(
        "{heading}: {BAD}{verdict}{BAD:#} on an input of {}",
        counted(length, "byte")
    );

    let problem = subject.map(|(_, problem, _)| problem);
    if verdict == Verdict::WrongAnswer
        && let Some((case, finding)) = rig.discrediting_case(&CaseArgs::default().find(problem)?)
    {
        println!(
            "But {BAD}the reference is at fault{BAD:#}: it fails {}, which the solution passes.",
            shown(&case)
        );
        print_finding(&finding);
        return Ok(Status::JudgeFailed);
    }

    let spinner = progress::spinner("Shrinking");
    let is_finished = found.shrink(
        rig,
        args.size,
        Duration::from_secs_f64(args.shrink_seconds.0),
    )?;
    drop(spinner);
    let remark = match (is_finished, &rig.cast.validator) {
        (false, _) => "; --shrink-seconds would give it longer",
        (true, None) => "; with a validator it could be cut too",
        (true, Some(_)) => "",
    };
    match found.input.len() {
        shorter if shorter < length => println!("Shrunk to {}{remark}", counted(shorter, "byte")),
        _ => println!("Found no shorter one{remark}"),
    }
    print_text("Input", &found.input);
    if let Some(answer) = &found.answer {
        print_text("The reference's answer", answer);
    }
    print_finding(&found.finding);

    let own_folder = problem.map(|problem| problem.cases_folder.clone());
    let folder = args
        .save_to
        .clone()
        .or(own_folder.clone())
        .unwrap_or(PathBuf::from(DEFAULT_FOLDER));
    let name = save(rig, &found, &folder)?;
    println!(
        "Saved as {}. To reproduce it:",
        shown(&folder.join(format!("{name}.in")))
    );
    let mut words = vec!["judge run".to_owned()];
    words.extend(subject.map(|(_, _, solution)| shell_word(&solution.name)));
    words.extend(
        (own_folder.as_ref() != Some(&folder)).then(|| format!("--cases {}", shown(&folder))),
    );
    words.push(format!("--case {}", shell_word(&name)));
    words.extend(judging_flags(args));
    println!("  {}", words.join(" "));
    Ok(Status::SolutionFailed)
}

fn blame_another(rig: &Rig, heading: &str, draw: Draw, Fault { culprit, finding }: &Fault) {
    let cast = rig.cast;
    let (role, player) = match culprit {
        Culprit::Generator => ("the generator", Some(&cast.generator)),
        Culprit::Reference => ("the reference", cast.reference.as_ref()),
        Culprit::Validator => ("the validator", cast.validator.as_ref()),
        _ => ("the judging", None),
    };
    let name = player.map_or(String::new(), |player| format!(" ({})", player.name));
    println!("{heading}: {BAD}{role} is at fault{BAD:#}{name}, not the solution");
    print_finding(finding);
    let mut start = Vec::new();
    let _ = fs::File::open(&rig.case.input).and_then(|file| {
        std::io::Read::read_to_end(&mut std::io::Read::take(file, 8 << 10), &mut start)
    });
    if !start.is_empty() {
        print_text("Input", &start);
    }
    println!(
        "To make that input again:\n  {}",
        generator_command(cast, draw)
    );
    match (culprit, finding.verdict) {
        (Culprit::Reference, Verdict::TimeLimit) if draw.size > 1 => {
            println!("To keep to smaller inputs, add: --size {}", draw.size / 2);
        }
        (Culprit::Reference, Verdict::RuntimeError) if cast.validator.is_none() => {
            println!("There is no validator to tell whether that input is valid.");
        }
        _ => {}
    }
}

fn generator_command(cast: &Cast, draw: Draw) -> String {
    let arguments = cast.generator_arguments(draw);
    let arguments: Vec<String> = arguments.iter().map(|word| shell_word(word)).collect();
    let command = match cast.generator.is_outside {
        true => cast.generator.name.clone(),
        false => shown(cast.generator.program.executable()),
    };
    format!("{command} {}", arguments.join(" "))
}

fn print_finding(
    Finding {
        verdict,
        message,
        detail,
    }: &Finding,
) {
    println!("{}", format!("{BAD}{verdict}{BAD:#} {message}").trim_end());
    detail.lines().for_each(|line| println!("    {line}"));
}

fn print_text(title: &str, text: &[u8]) {
    println!("{DIM}{title}:{DIM:#}");
    let start = String::from_utf8_lossy(&text[..text.len().min(64 << 10)]);
    printable::first_lines(&start, LINES_SHOWN)
        .lines()
        .for_each(|line| println!("    {line}"));
}

/// Returns the name of the case.
fn save(rig: &Rig, found: &Counterexample, folder: &Path) -> Result<String> {
    let case: &Case = &rig.case;
    rig.set_input(&found.input)?;
    if let (Some(file), Some(answer)) = (&case.answer, &found.answer) {
        fs::write(file, answer)?;
    }
    let mut store = CaseStore::open(folder)?;
    let (name, stored) = store.add_as(case, |number| format!("stress-{number}"))?;
    store.commit()?;
    if stored == Stored::AnswerDiffers {
        report::print_warning(format!(
            "{name} has this input with another answer than the reference's, which was kept"
        ));
    }
    Ok(name)
}

/// The flags that `judge run` needs to judge as this command did.
fn judging_flags(args: &Args) -> Vec<String> {
    fn word(value: impl ValueEnum) -> Option<String> {
        Some(value.to_possible_value()?.get_name().to_owned())
    }
    let rules = &args.rules;
    let flags = [
        ("cmd", args.cast.cmd.clone()),
        (
            "time-limit",
            rules.time_limit.map(|limit| limit.0.to_string()),
        ),
        (
            "memory-limit",
            rules.memory_limit.map(|limit| limit.0.to_string()),
        ),
        (
            "output-limit",
            rules.output_limit.map(|limit| limit.0.to_string()),
        ),
        ("compare", rules.compare.and_then(word)),
        (
            "tolerance",
            rules.tolerance.map(|tolerance| tolerance.0.to_string()),
        ),
        ("checker", rules.checker.clone()),
        ("interactor", rules.interactor.clone()),
        ("protocol", rules.protocol.and_then(word)),
    ];
    let given = flags
        .into_iter()
        .filter_map(|(flag, value)| Some((flag, value?)));
    given
        .map(|(flag, value)| format!("--{flag} {}", shell_word(&value)))
        .collect()
}
