//! Polygon's `problem.xml`.

use super::contents::{Contents, LARGEST_FILE};
use super::document::Node;
use super::xml;
use crate::files::saved_text;
use crate::process::MIB;
use crate::settings::{FileName, Mode, Points, Rule, Subtask};
use anyhow::Result;
use std::collections::HashMap;
use std::path::PathBuf;

const FILE_NAME: &str = "problem.xml";
const PERCENT: &str = "treat-points-from-checker-as-percent";
/// Each element that bears on judging, with its attributes and its children.
const SCHEMA: [(&str, &str); 5] = [
    (
        "problem",
        "revision short-name url names statements tutorials documents materials judging files assets properties stresses tags",
    ),
    (
        "problem/judging",
        "cpu-name cpu-speed input-file output-file run-count testset treat-points-from-checker-as-percent",
    ),
    (
        "problem/assets",
        "checker interactor validator validators solutions",
    ),
    (
        "problem/assets/checker",
        "name type source binary copy testset",
    ),
    ("problem/assets/interactor", "source binary copy"),
];
const TESTSET_KEYS: &str = "name time-limit memory-limit test-count input-path-pattern output-path-pattern answer-path-pattern tests groups";
const TEST_KEYS: &str = "method sample cmd from-file description group points";
const GROUP_KEYS: &str = "name points points-policy feedback-policy dependencies";

pub fn read(contents: &mut Contents) -> Result<Option<&'static str>> {
    if !contents.has(FILE_NAME) {
        return Ok(None);
    }
    let text = saved_text::read_lossy(&contents.root.join(FILE_NAME), LARGEST_FILE)?;
    let document = xml::parse(&text, FILE_NAME)?;
    let (Some(problem), Some(judging)) = (document.get("problem"), document.get("problem/judging"))
    else {
        return Ok(None);
    };
    let is_main = |testset: &&Node| matches!(testset.text_at("name"), Ok(Some("tests")));
    let testset = judging
        .all("testset")
        .find(is_main)
        .or(judging.get("testset"));
    let testset = testset.ok_or_else(|| judging.error("there is no testset"))?;

    check_keys(contents, &document)?;
    contents.package.know(testset, TESTSET_KEYS);

    let settings = &mut contents.package.settings;
    settings.percent_points = match judging.text_at(PERCENT)? {
        None | Some("false") => None,
        Some("true") => Some(true),
        Some(other) => {
            return Err(judging.error(format!("{PERCENT} is true or false, not {other:?}")));
        }
    };
    settings.time_limit = testset.number_at("time-limit", 1000.0)?;
    settings.memory_limit = testset.number_at("memory-limit", MIB as f64)?;
    settings.input_file = named_file(judging, "input-file", "stdin")?;
    settings.output_file = named_file(judging, "output-file", "stdout")?;
    if judging
        .number_at::<f64>("run-count", 1.0)?
        .is_some_and(|runs| runs > 1.0)
    {
        contents.cannot_run("Polygon's problems that run a solution twice are not supported");
    }
    let resources = problem.all_at("files/resources/file");
    if resources.iter().any(|file| file.get("for-types").is_some()) {
        contents.cannot_run("a grader that is compiled with the solution is not supported");
    }
    read_programs(contents, problem)?;
    read_tests(contents, testset)?;
    contents.leave(&["statements", "solutions"]);
    Ok(Some("Polygon"))
}

fn check_keys(contents: &mut Contents, document: &Node) -> Result<()> {
    for (path, known) in SCHEMA {
        document
            .get(path)
            .inspect(|node| contents.package.know(node, known));
    }
    if let Some(kind) = document
        .text_at("problem/assets/checker/type")?
        .filter(|kind| *kind != "testlib")
    {
        contents.unsupported(format!("checkers of type {kind} are not supported"));
    }
    for property in document.all_at("problem/properties/property") {
        if let Some(name) = property
            .text_at("name")?
            .filter(|name| *name != "tests-wellformed")
        {
            contents.cannot_run(format!(
                "the judge does not know what the property `{name}` means"
            ));
        }
    }
    Ok(())
}

fn named_file(judging: &Node, key: &str, stream: &str) -> Result<Option<FileName>> {
    let name = judging
        .text_at(key)?
        .filter(|name| !name.is_empty() && *name != stream);
    name.map(str::parse)
        .transpose()
        .map_err(|cause| judging.error(cause))
}

fn read_programs(contents: &mut Contents, problem: &Node) -> Result<()> {
    let checker = problem.text_at("assets/checker/name")?.unwrap_or_default();
    let stock_name = checker
        .strip_prefix("std::")
        .map(|name| name.trim_end_matches(".cpp"));
    let source = |contents: &mut Contents, asset: &str| -> Result<Option<PathBuf>> {
        let path = problem.text_at(&format!("assets/{asset}/source/path"))?;
        path.map_or(Ok(None), |path| contents.program(path))
    };
    let interactor = source(contents, "interactor")?;
    // No comparison stands for a checker that reads what an interactor has written.
    let stock_name = stock_name.filter(|_| interactor.is_none());
    let mut own_checker = None;
    contents.package.settings.compare = stock_name.and_then(Mode::of_testlib);
    if contents.package.settings.compare.is_none() {
        own_checker = source(contents, "checker")?;
        if own_checker.is_none() && problem.get("assets/checker").is_some() {
            contents.unsupported("the package lacks its checker's source");
        }
    }
    let validator = problem.text_at("assets/validators/validator/source/path")?;
    let validator = validator.filter(|path| contents.has(path));
    let validator = validator.map_or(Ok(None), |path| contents.program(path))?;
    let settings = &mut contents.package.settings;
    (settings.checker, settings.interactor, settings.validator) =
        (own_checker, interactor, validator);
    Ok(())
}

/// The nth `test` element is case n. Tests with points but no group form one subtask.
fn read_tests(contents: &mut Contents, testset: &Node) -> Result<()> {
    let mut subtasks = Vec::new();
    for group in testset.all_at("groups/group") {
        contents.package.know(group, GROUP_KEYS);
        subtasks.push(read_group(group)?);
    }
    let names = subtasks.iter().map(|subtask| subtask.name.clone());
    let mut positions: HashMap<String, usize> = names.zip(0..).collect();
    let patterns = [
        ("input-path-pattern", "tests/%02d"),
        ("answer-path-pattern", "tests/%02d.a"),
    ];
    let [inputs, answers] =
        patterns.map(|(key, usual)| testset.text_at(key).map(|stated| stated.unwrap_or(usual)));
    let (inputs, answers, mut missing) = (inputs?, answers?, Vec::new());
    let tests = testset.all_at("tests/test");
    for (test, number) in tests.iter().zip(1..) {
        let path = |pattern| {
            with_number(pattern, number)
                .ok_or_else(|| testset.error("a path pattern is like tests/%02d"))
        };
        contents.package.know(test, TEST_KEYS);
        let input = path(inputs)?;
        let name = contents.case(&input, Some(&path(answers)?))?;
        missing.extend(name.is_none().then(|| input.clone()));
        let group = test.text_at("group")?.unwrap_or("tests");
        let position = *positions.entry(group.to_owned()).or_insert_with(|| {
            subtasks.push(Subtask {
                name: group.to_owned(),
                rule: Rule::Sum,
                ..Subtask::default()
            });
            subtasks.len() - 1
        });
        let points = test.number_at("points", 1.0)?.unwrap_or(Points(0.0));
        subtasks[position]
            .case_points
            .insert(name.unwrap_or(input), points);
    }
    contents.lacks(&missing, ", as a standard package does: take the Linux one");
    let count = match tests.len() {
        0 => contents.cases().count(),
        count => count,
    };
    if let Some(stated) = testset
        .number_at::<f64>("test-count", 1.0)?
        .filter(|stated| *stated != count as f64)
    {
        contents.unscored(format!(
            "the package has {count} tests, where it says {stated}"
        ));
    }

    subtasks.retain(|subtask| !subtask.case_points.is_empty());
    let is_percent = contents.package.settings.percent_points.is_some();
    for subtask in &mut subtasks {
        settle_points(subtask, is_percent)?;
    }
    if subtasks
        .iter()
        .any(|subtask| subtask.points != Some(Points(0.0)))
    {
        let settings = &mut contents.package.settings;
        settings.subtasks = subtasks;
        settings.absolute_points = (!is_percent
            && (settings.checker.is_some() || settings.interactor.is_some()))
        .then_some(true);
    } else {
        contents.package.settings.pass_fail = Some(true);
    }
    Ok(())
}

fn read_group(group: &Node) -> Result<Subtask> {
    let required = |node: &Node, key: &str| {
        let text = node.text_at(key)?.map(str::to_owned);
        text.ok_or_else(|| node.error(format!("the attribute `{key}` is missing")))
    };
    let needs = group.all_at("dependencies/dependency").into_iter();
    Ok(Subtask {
        name: required(group, "name")?,
        points: group.number_at("points", 1.0)?,
        rule: match group.text_at("points-policy")? {
            Some("complete-group") => Rule::All,
            None | Some("each-test") => Rule::Sum,
            Some(other) => return Err(group.error(format!("there is no points policy {other:?}"))),
        },
        needs: needs
            .map(|need| required(need, "group"))
            .collect::<Result<_>>()?,
        ..Subtask::default()
    })
}

/// A group is worth what its tests are, unless it is scored whole and says otherwise. With
/// percentages, a whole group earns the lowest that any of its tests has.
fn settle_points(subtask: &mut Subtask, is_percent: bool) -> Result<()> {
    let sum: f64 = subtask.case_points.values().map(|points| points.0).sum();
    if subtask.points.is_none_or(|points| points.0 == 0.0)
        || (subtask.rule == Rule::Sum && sum > 0.0)
    {
        subtask.points = Some(sum.try_into().map_err(anyhow::Error::msg)?);
    }
    if is_percent && subtask.rule == Rule::All {
        subtask.rule = Rule::Min;
    }
    if sum == 0.0 || subtask.rule == Rule::Min {
        subtask.cases = std::mem::take(&mut subtask.case_points)
            .into_keys()
            .collect();
    }
    Ok(())
}

/// Fills in the `%d` or `%02d` of `pattern`.
fn with_number(pattern: &str, number: usize) -> Option<String> {
    const LONGEST_PATTERN: usize = 255;
    let (before, rest) = pattern
        .split_once('%')
        .filter(|_| pattern.len() <= LONGEST_PATTERN)?;
    let (width, after) = rest.split_once('d')?;
    let width = if width.is_empty() {
        0
    } else {
        usize::from(width.parse::<u8>().ok()?)
    };
    Some(format!("{before}{number:0width$}{after}"))
}
