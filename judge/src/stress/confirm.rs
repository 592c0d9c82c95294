//! Finding an answer that is fit to be saved with an input.

use super::harness::Harness;
use super::poll::Poll;
use super::programs::Standing;
use crate::judging::{self, Finding, Verdict};
use crate::process::Program;
use crate::workspace::Role;
use anyhow::Result;

pub enum Confirmation {
    /// By these programs. The harness's case has the answer, unless an interactor needs none.
    Confirmed(Vec<String>),
    /// The programs on each side.
    Disputed(Vec<Vec<String>>),
    /// This program crashed, or the checker rejects its output whatever the answer is.
    Failed(String, Finding),
    /// Only this program gave an answer, or none did.
    Unconfirmed(Option<String>),
}

impl Harness<'_> {
    /// Asks the reference, the solution and then the plan's other solutions. An answer needs two
    /// of them and no dissent. One is enough if it is the trusted reference, or if a checker or an
    /// interactor accepts it.
    pub fn confirm(&mut self) -> Result<Confirmation> {
        let (mut names, mut poll) = (Vec::new(), Poll::new(self.runner.scratch("side")));
        let mut is_trusted = false;
        if let Some(fault) = self.answer()?.or(self.check_reference(false)?) {
            self.case.answer = None;
            if !fault.is_outgrown() {
                let name = self.programs.name_of(Role::Reference).unwrap_or_default();
                return Ok(Confirmation::Failed(name.to_owned(), fault.finding));
            }
        }
        if let (Some(answer), Some(reference)) = (self.case.answer.take(), &self.reference) {
            is_trusted = reference.standing != Standing::Peer;
            names.push(reference.name.clone());
            poll.add(&self.rules, &mut self.runner, &self.case, (0, &answer))?;
        }
        for (name, program) in self.witnesses() {
            if is_trusted && names.len() >= 2 {
                break;
            }
            let finding = (self.rules.judge(&mut self.runner, &program, &self.case)).finding;
            match finding.verdict {
                Verdict::TimeLimit | Verdict::MemoryLimit => continue,
                Verdict::Accepted if self.rules.interactor.is_some() => {
                    return Ok(Confirmation::Confirmed(vec!["the interactor".to_owned()]));
                }
                Verdict::Unchecked if finding.doubt.is_some() => continue,
                Verdict::Accepted | Verdict::Unchecked => {}
                _ => return Ok(Confirmation::Failed(name, finding)),
            }
            let output = judging::output_file(&self.runner);
            let vote = (names.len(), output.as_path());
            poll.add(&self.rules, &mut self.runner, &self.case, vote)?;
            names.push(name);
            if finding.verdict == Verdict::Accepted && names.len() == 1 {
                names.push("the checker".to_owned());
                break;
            }
        }
        Ok(match &poll.sides[..] {
            [side] if is_trusted || names.len() >= 2 => {
                self.case.answer = Some(side.output.clone());
                Confirmation::Confirmed(names)
            }
            [] | [_] => Confirmation::Unconfirmed(names.pop()),
            sides => {
                let named =
                    |members: &[usize]| members.iter().map(|&who| names[who].clone()).collect();
                Confirmation::Disputed(sides.iter().map(|side| named(&side.members)).collect())
            }
        })
    }

    /// The solutions that are not the reference, and are not wrong on purpose.
    fn witnesses(&self) -> Vec<(String, Program)> {
        let reference = self.programs.name_of(Role::Reference);
        let solutions = self.programs.plan.solutions.iter();
        let others =
            solutions.filter(|it| Some(&*it.source.name) != reference && !it.is_wrong_on_purpose());
        others
            .filter_map(|it| Some((it.source.name.clone(), it.program.clone().ok()?)))
            .collect()
    }
}
