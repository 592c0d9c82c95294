//! Who agrees with whom, where the entries disagree.

use super::answer::Answer;
use super::figures::listed;
use crate::compare::record::{Comparison, Dispute};
use crate::sort;
use crate::terminal::printable::counted;

const MOST_DISPUTES: usize = 5;

/// Inputs that part the entries alike are shown once.
pub fn answer(comparison: &Comparison) -> Option<Answer> {
    let first = comparison.disputes.first()?;
    let parting = |dispute: &Dispute| {
        let mut sides = Vec::from_iter(dispute.sides.iter().map(|side| side.programs.clone()));
        sort::ascending(&mut sides);
        sides
    };
    let mut kinds: Vec<(&Dispute, usize)> = Vec::new();
    for dispute in &comparison.disputes {
        match kinds
            .iter_mut()
            .find(|kind| parting(kind.0) == parting(dispute))
        {
            Some(kind) => kind.1 += 1,
            None => kinds.push((dispute, 0)),
        }
    }
    let mut evidence = Vec::new();
    for &(dispute, more) in kinds.iter().take(MOST_DISPUTES) {
        let sides = dispute.sides.iter().map(|side| {
            let verb = if side.programs.len() == 1 {
                "prints"
            } else {
                "agree on"
            };
            format!("{} {verb} \"{}\"", listed(&side.programs), side.output)
        });
        let sides = Vec::from_iter(sides).join("; ");
        evidence.push(match more {
            0 => format!("On {}: {sides}.", dispute.case),
            _ => format!("On {}: {sides}. They part so on {more} more.", dispute.case),
        });
    }
    if comparison.ablation.is_empty() {
        let remedy = "Name one that you trust as --reference, or give a --checker if several answers are right.";
        evidence.push(remedy.to_owned());
    }
    let case = comparison.cases.iter().find(|case| case.name == first.case);
    let command = case.and_then(|case| case.command.as_ref());
    evidence.extend(command.map(|command| format!("To make {} again: {command}", first.case)));
    let inputs = counted(comparison.disputes.len(), "input");
    let sentence =
        format!("The entries disagree on {inputs}, and nothing trusted says who is right.");
    Some(Answer::new(sentence, evidence))
}
