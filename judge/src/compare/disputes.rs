//! Settling the inputs that came with no trusted answer.
//!
//! An answer stands if the reference among the entries gave it, if the checker accepts it with
//! nothing to go by, or if two programs gave it and none gave another. A majority settles
//! nothing, since variants of one program share its mistakes. The settings of a sweep confirm each
//! other only if all have answered, since a wrong one often finishes where the right one does not.

use super::contender::Contender;
use super::measure::Bench;
use super::record::{Comparison, Dispute, Entry, Side};
use crate::files::inspect;
use crate::judging::Verdict;
use crate::sort;
use crate::stress::Poll;
use crate::terminal::printable;
use anyhow::Result;

/// A side's output is shown up to so many characters.
const SHOWN: usize = 40;

impl Bench<'_> {
    /// Gives the entries their verdicts where an answer stands, and lists the disputes.
    pub fn settle(&mut self) -> Result<Vec<Dispute>> {
        let mut disputes = Vec::new();
        for (case, poll) in std::mem::take(&mut self.polls).into_iter().enumerate() {
            disputes.extend(self.settle_one(case, &poll)?);
        }
        Ok(disputes)
    }

    fn settle_one(&mut self, case: usize, poll: &Poll) -> Result<Option<Dispute>> {
        let (contenders, input) = (self.contenders, &mut self.inputs[case]);
        // The voter after the contenders is the input's opinion.
        let opinion = input.opinion.take().map(|opinion| opinion.0);
        let name = |&who: &usize| {
            let name = contenders.get(who).map(|entry| entry.name.clone());
            name.or(opinion.clone()).unwrap_or_default()
        };
        let is_trusted = |&&who: &&usize| {
            contenders.get(who).is_some_and(|entry| {
                entry.is_reference || self.cells[who][case].verdict == Some(Verdict::Accepted)
            })
        };
        let votes = |&&who: &&usize| {
            contenders
                .get(who)
                .is_none_or(|entry| !entry.solution.is_wrong_on_purpose())
        };
        let sides = poll.sides.iter();
        let trusted =
            (sides.clone()).find_map(|it| Some((it, it.members.iter().find(is_trusted)?)));
        let voters = sides.map(|side| (side, Vec::from_iter(side.members.iter().filter(votes))));
        let voters: Vec<_> = voters.filter(|(_, voters)| !voters.is_empty()).collect();
        let program = |who: usize| contenders.get(who).map(|it| &it.solution.source.name);
        let confirm = |voters: &[&usize]| {
            let is_silent = |(who, entry): (usize, &Contender)| {
                entry.setting.is_some()
                    && program(who) == program(*voters[0])
                    && !voters.contains(&&who)
            };
            voters
                .iter()
                .any(|&&who| program(who) != program(*voters[0]))
                || (voters.len() > 1 && !contenders.iter().enumerate().any(is_silent))
        };
        let standing = trusted.or(match &voters[..] {
            [(side, voters)] if confirm(voters) => Some((*side, voters[0])),
            _ => None,
        });
        if let Some((side, who)) = standing {
            input.case.answer = Some(side.output.clone());
            input.answered_by = Some(name(who));
        }
        let is_disputed = standing.is_none() && voters.len() > 1;
        for (number, side) in poll.sides.iter().enumerate() {
            let check = |_| (self.rules).check(&mut self.runner, &input.case, &side.output);
            let finding = standing.map(check).transpose()?;
            for &who in side.members.iter().filter(|&&who| who < contenders.len()) {
                let cell = &mut self.cells[who][case];
                match &finding {
                    _ if cell.verdict != Some(Verdict::Unchecked) => {}
                    Some(finding) => cell.grade(finding),
                    None if is_disputed => {
                        cell.message = "the entries disagree".to_owned();
                        cell.side = Some(number);
                    }
                    None => cell.message = "no reference and no other program confirms them".into(),
                }
            }
        }
        let sides = poll.sides.iter().map(|side| {
            let text = inspect::text(&side.output, 8 * SHOWN as u64);
            let words = Vec::from_iter(text.split_whitespace()).join(" ");
            Side {
                programs: side.members.iter().map(name).collect(),
                output: printable::short_line(&words, SHOWN),
            }
        });
        Ok(is_disputed.then(|| Dispute {
            case: input.case.name.clone(),
            sides: sides.collect(),
        }))
    }
}

/// Nobody in a dispute is ranked, but one who stands alone must not head the table either.
pub fn put_minorities_last(comparison: &mut Comparison) {
    let times_outnumbered = |entry: &Entry| {
        let is_outnumbered = |dispute: &&Dispute| {
            let own = (dispute.sides.iter()).find(|side| side.programs.contains(&entry.name));
            let sizes = || dispute.sides.iter().map(|side| side.programs.len());
            own.is_some_and(|own| sizes().any(|size| size > own.programs.len()))
        };
        comparison.disputes.iter().filter(is_outnumbered).count()
    };
    if comparison.objective.is_none() {
        sort::by_cached_key(&mut comparison.entries, times_outnumbered);
    }
}
