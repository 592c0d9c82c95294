//! What an ablation says of each rule: a row of a table, and a few sentences.

use super::answer::Answer;
use super::figures::{listed, times};
use super::table::Table;
use crate::compare::across::FEWEST_INPUTS;
use crate::compare::record::{Comparison, Effect, Figures, Measure, RuleFinding, Unsound};
use crate::sort;
use crate::terminal::printable::{self, counted};

/// Two totals of one program's times can be this factor apart.
const NOISE: f64 = 1.25;

pub fn table(comparison: &Comparison) -> Table {
    let row = |finding: &RuleFinding| {
        let total = |figures: Option<Figures>| figures.map(|it| bounded(it.total, it));
        let votes = finding.figures(finding.by);
        let figures = [
            votes.map(|it| format!("{} of {}", it.helps, it.inputs)),
            votes.map(|it| it.hurts.to_string()),
            total(finding.nodes),
            (finding.time.filter(|_| comparison.rounds > 0)).map(time_saved),
            total(finding.alone),
            finding.bites_at_depth.map(|depth| depth.to_string()),
        ];
        let mut row = vec![finding.rule.clone(), finding.effect.to_string()];
        row.extend(figures.map(Option::unwrap_or_default));
        row.push(if finding.redundant { "redundant" } else { "" }.to_owned());
        row
    };
    Table::new(
        &["rule", "effect"],
        [
            "helps on",
            "hurts on",
            "nodes saved",
            "time saved",
            "saved alone",
            "bites at depth",
        ],
        comparison.ablation.iter().map(row),
    )
    .without_empty_columns()
}

/// A small ratio that the inputs do not bear out is noise, and must not read as a gain or a loss.
fn time_saved(figures: Figures) -> String {
    let is_small = figures.stopped == 0 && figures.total.ln().abs() < NOISE.ln();
    match figures.effect {
        Effect::None | Effect::Unclear if is_small => "≈1×".to_owned(),
        _ => bounded(figures.total, figures),
    }
}

/// A ratio, with a sign if runs that were stopped may have kept it nearer to 1.
fn bounded(ratio: f64, figures: Figures) -> String {
    let sign = match figures.stopped {
        0 => "",
        _ if ratio > 1.0 && figures.helps > 0 => "≥",
        _ if ratio < 1.0 && figures.hurts > 0 => "≤",
        _ => "",
    };
    format!("{sign}{}", times(ratio))
}

/// The unsound rules come first.
pub fn answers(comparison: &Comparison) -> Vec<Answer> {
    let mut findings: Vec<&RuleFinding> = comparison.ablation.iter().collect();
    sort::by_key(&mut findings, |finding| finding.unsound.is_none());
    let answer = |finding: &RuleFinding| match &finding.unsound {
        Some(unsound) => of_unsound(&finding.rule, unsound),
        None => of_sound(comparison, finding),
    };
    findings.into_iter().map(answer).collect()
}

fn of_unsound(rule: &str, unsound: &Unsound) -> Answer {
    let sentence = match &unsound.together_with[..] {
        [] => format!("{rule} is unsound: it changes the answer."),
        others => format!(
            "{rule} is unsound together with {}: between them they change the answer.",
            listed(others)
        ),
    };
    let place = match (&unsound.case, &unsound.error) {
        (Some(case), _) => format!("It does so on this input, which is the case {case}:"),
        (_, error) => format!(
            "It does so on this input, which could not be saved ({}):",
            error.as_deref().unwrap_or_default()
        ),
    };
    let hidden = (!unsound.off.is_empty()).then(|| {
        let flag = printable::flag("off", &unsound.off.join(","));
        format!("Other rules hide the mistake on every input that was tried, so it takes {flag}.")
    });
    Answer {
        sentence,
        evidence: hidden.into_iter().chain([place]).collect(),
        exhibit: format!("{}\n{}", unsound.input, unsound.finding),
    }
}

fn of_sound(comparison: &Comparison, finding: &RuleFinding) -> Answer {
    let rule = &finding.rule;
    if let Some(case) = &finding.changes_answer_on {
        return Answer::new(
            format!("{rule} changes the answer on {case}, so it or another rule is unsound."),
            [
                "The search with no rules did not finish there. Smaller inputs, or more --shrink-seconds, would show which."
                    .into(),
            ],
        );
    } else if finding.may_be_misspelt {
        return Answer::new(
            format!("{rule} may be misspelt: switching it off changes nothing."),
            ["The judge could not find that name, or JUDGE_OFF, in the program.".into()],
        );
    }
    let others = match &finding.covered_by[..] {
        [] => "the other rules already do".to_owned(),
        [other] => format!("{other} already does"),
        others => format!("each of {} already does", listed(others)),
    };
    let figures = finding.figures(finding.by);
    let sentence = match finding.effect {
        Effect::Helps => format!("{rule} helps in general."),
        Effect::Hurts if finding.redundant => format!("{rule} only costs time: {others} its work."),
        Effect::Hurts => format!("{rule} hurts in general."),
        _ if finding.redundant => format!("{rule} adds nothing: {others} its work."),
        Effect::None => format!("{rule} does nothing on these inputs."),
        Effect::Depends if figures.is_some_and(|it| it.hurts == 0) => {
            format!("Whether {rule} helps depends on the input, but it never hurt.")
        }
        Effect::Depends => format!("Whether {rule} helps depends on the input."),
        _ => format!("These runs cannot tell whether {rule} helps."),
    };
    let is_timed = comparison.rounds > 0;
    let time = finding
        .time
        .filter(|_| is_timed && !finding.startup_hides_time);
    let mut evidence = Vec::new();
    evidence.extend(finding.nodes.map(|nodes| tally("nodes", nodes)));
    evidence.extend(time.map(|time| tally("time", time)));
    if finding.startup_hides_time && is_timed {
        evidence.push(match finding.by {
            Measure::Nodes => "Start-up hides most of the times, so this goes by nodes.".to_owned(),
            Measure::Time => "Start-up is most of the times, so use larger inputs.".to_owned(),
        });
    }
    if let Some(alone) = finding.alone.filter(|_| finding.redundant) {
        let unit = finding.nodes.map_or("time", |_| "nodes");
        let ratio = bounded(alone.total, alone);
        evidence.push(format!("Alone it helps, by {ratio} in {unit}."));
    }
    let inputs = finding.nodes.or(finding.time).map_or(0, |it| it.inputs);
    if inputs < FEWEST_INPUTS {
        evidence.push(format!(
            "It takes {FEWEST_INPUTS} or more different inputs on which a run finishes. --generate N can draw them."
        ));
    }
    Answer::new(sentence, evidence)
}

fn tally(unit: &str, figures: Figures) -> String {
    let Figures { helps, hurts, .. } = figures;
    let inputs = counted(figures.inputs, "input");
    let typical = match figures.ratio {
        ratio if ratio >= 1.0 => format!("a gain of {}", times(ratio)),
        ratio => format!("a loss of {}", times(1.0 / ratio)),
    };
    match figures.effect {
        Effect::None => format!("In {unit} it makes no difference, on {inputs}."),
        _ => format!(
            "In {unit} it wins on {helps} of {inputs} and loses on {hurts}, with {typical} on the median input."
        ),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn noise_is_not_shown_as_a_ratio() {
        let shown = |effect, total| {
            time_saved(Figures {
                effect,
                ratio: total,
                interval: None,
                total,
                inputs: 9,
                helps: 2,
                hurts: 3,
                stopped: 0,
            })
        };
        assert_eq!(shown(Effect::Unclear, 0.93), "≈1×");
        assert_eq!(shown(Effect::Hurts, 0.93), "0.93×");
        assert_eq!(shown(Effect::Unclear, 3.0), "3.00×");
    }
}
