//! `judge generate`, and what is said of any answer that was to be saved.

use super::style::{BAD, DIM, DOUBTFUL, GOOD, headline};
use crate::cases::store::Stored;
use crate::judging::Status;
use crate::stress::{Confirmation, Generated, Programs};
use crate::terminal::printable::{self, counted};
use anstream::println;
use std::path::Path;

pub fn input(programs: &Programs, made: &Generated) {
    let origin = format!(
        "{DIM}seed {}, size {}{DIM:#}",
        made.draw.seed, made.draw.size
    );
    let answer = made
        .confirmation
        .as_ref()
        .map_or("it has no answer".into(), confirmation);
    match &made.stored {
        Some((name, Stored::Added)) => println!("{GOOD}{name}{GOOD:#} {origin}: {answer}"),
        Some((name, Stored::AlreadyThere)) => println!("{name} {origin}: already there"),
        Some((name, Stored::AnswerDiffers)) => {
            println!(
                "{DOUBTFUL}{name}{DOUBTFUL:#} {origin}: already there with another answer, which was kept"
            );
        }
        None => println!("{BAD}Not saved{BAD:#} {origin}: {answer}"),
    }
    if let (Some(Confirmation::Disputed(_) | Confirmation::Failed(..)), Some(generator)) =
        (&made.confirmation, &programs.generator)
    {
        println!(
            "  To make that input again: {}",
            generator.command(made.draw)
        );
    }
}

pub fn confirmation(confirmation: &Confirmation) -> String {
    let names = |names: &[String]| printable::line(&names.join(" and "));
    match confirmation {
        Confirmation::Confirmed(by) => format!("the answer is from {}", names(by)),
        Confirmation::Disputed(sides) => {
            let sides: Vec<String> = sides.iter().map(|side| names(side)).collect();
            format!("{} disagree", sides.join(" and "))
        }
        Confirmation::Failed(name, finding) => {
            format!("{} gets {}", printable::line(name), headline(finding))
        }
        Confirmation::Unconfirmed(Some(name)) => {
            format!("nothing confirms the answer of {}", printable::line(name))
        }
        Confirmation::Unconfirmed(None) => "no program gave an answer in time".to_owned(),
    }
}

pub fn summary(added: usize, folder: &Path, status: Status) {
    println!(
        "Saved {} in {}",
        counted(added, "new case"),
        printable::path(folder)
    );
    match status {
        Status::Success => {}
        Status::SolutionFailed => {
            println!("`judge stress` can shrink an input on which a program fails.")
        }
        Status::JudgeFailed => println!(
            "An answer needs a second program that finishes: give --reference, a smaller --size \
             or a longer --time-limit. --no-reference saves the inputs alone."
        ),
    }
}
