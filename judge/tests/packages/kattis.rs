use crate::support::Folder;

#[test]
fn the_default_validator_takes_its_flags_from_the_nearest_file() {
    let folder = Folder::with_files(&[
        (
            "problem.yaml",
            "problem_format_version: 2025-09\nconstants: {error: 0.1}",
        ),
        (
            "data/secret/test_group.yaml",
            "output_validator_args: [float_relative_tolerance, '{{error}}']",
        ),
        (
            "data/secret/spaces.yaml",
            "output_validator_args: [space_change_sensitive]",
        ),
        (
            "data/secret/strict.yaml",
            "output_validator_args: [case_sensitive]",
        ),
    ]);
    let cases = [
        ("sample/case", "Yes  1", "YES 1", "AC"),
        ("sample/number", "1.0", "1", "WA"),
        ("secret/integers", "105", "100", "AC"),
        ("secret/small", "0.02", "0.01", "WA"),
        ("secret/spaces", "a  b", "a b", "WA"),
        ("secret/strict", "Yes", "YES", "WA"),
    ];
    for (name, output, answer, _) in cases {
        folder
            .write(&format!("cases/data/{name}.in"), output)
            .write(&format!("cases/data/{name}.ans"), answer);
    }
    assert_eq!(
        folder.run("cat", &[]).column("verdict"),
        cases.map(|case| case.3)
    );
}

#[test]
fn a_packages_validator_runs_only_when_trusted() {
    let folder = Folder::with_files(&[
        (
            "problem.yaml",
            "validation: custom\nvalidator_flags: one\nconstants: {status: 42}",
        ),
        ("data/testdata.yaml", "output_validator_flags: two"),
        ("output_validators/v/build", "cp source run"),
        (
            "output_validators/v/source",
            "touch ran; grep -qx 1 || exit 43; [ \"$4 $5\" = 'one two' ] && exit {{status}}",
        ),
    ]);
    folder.add_cases("!data/secret/1");
    folder.run("cat", &[]).gets("UNCHECKED").says("--trust");
    folder.run("false", &[]).gets("RE");
    folder
        .run("cat", &["--compare", "tokens"])
        .gets("WA")
        .omits("--trust");
    assert!(!folder.path("ran").exists());
    folder.run("cat", &["--trust"]).gets("AC");
    assert!(folder.path("ran").exists() && !folder.path("cases/output_validators/v/run").exists());
}

#[test]
fn an_interactive_problem_has_its_limit_of_passes() {
    let folder = Folder::with_files(&[
        (
            "problem.yaml",
            "problem_format_version: 2025-09\ntype: [interactive, multi-pass]",
        ),
        (
            "output_validator/run",
            "n=$(cat \"$1\"); echo $n; read m; [ $m = 3 ] || echo $((m + 1)) > \"$3nextpass.in\"; exit 42",
        ),
    ]);
    folder.add_cases("data/secret/1");
    folder.run("head -n 1", &[]).gets("UNCHECKED");
    folder
        .run("head -n 1", &["--trust"])
        .gets("JE")
        .says("limit of 2");
    folder
        .write("cases/data/secret/1.in", "2")
        .run("head -n 1", &["--trust"])
        .gets("AC");
}

fn legacy(secret: &str, cases: &str) -> crate::support::Ran {
    let folder = Folder::with_files(&[
        (
            "data/testdata.yaml",
            "on_reject: continue\ngrader_flags: ignore_sample",
        ),
        ("data/secret/testdata.yaml", secret),
        (
            "data/secret/a/testdata.yaml",
            "accept_score: 10\ngrader_flags: min",
        ),
        (
            "data/secret/b/testdata.yaml",
            "accept_score: 45\ngrader_flags: sum",
        ),
    ]);
    let cases = cases.replace("@", "data/secret/");
    folder
        .add_cases("!data/sample/1")
        .add_cases(&cases)
        .table("cat", &[])
}

#[test]
fn legacy_groups_nest_and_inherit() {
    for (secret, cases, score) in [
        ("", "@a/1 @a/2 !@b/1 !@b/2", "Score 10/100"),
        ("", "@a/1 !@a/2 !@b/1 @b/2", "Score 45/100"),
        ("on_reject: break", "@a/1 !@a/2 @b/1 @b/2", "Score 0/100"),
        (
            "on_reject: break",
            "@a/1 @a/2 @b/1 !@b/2 @b/3",
            "Score 55/145",
        ),
        ("grader_flags: avg", "@a/1 @b/1 !@b/2", "Score 27.5/50"),
        (
            "grader_flags: max\nreject_score: 1",
            "!@a/1 !@b/1 !@b/2",
            "Score 2/90",
        ),
    ] {
        legacy(secret, cases).ends(score);
    }
    legacy("grading: custom", "@a/1").says("custom grader");
}

#[test]
fn groups_of_2025_have_maxima_and_requirements() {
    let folder = Folder::with_files(&[
        (
            "problem.yaml",
            "problem_format_version: 2025-09\ntype: scoring",
        ),
        (
            "output_validator/run",
            "read n; [ $n = \"$(cat \"$2\")\" ] || exit 43; [ $n = 1 ] || echo $n > \"$3score.txt\"; exit 42",
        ),
        ("data/secret/a/test_group.yaml", "max_score: 20"),
        (
            "data/secret/b/test_group.yaml",
            "max_score: 30\nscore_aggregation: sum",
        ),
        (
            "data/secret/c/test_group.yaml",
            "max_score: 50\nscore_aggregation: min\nrequire_pass: secret/a",
        ),
    ]);
    folder.add_cases(
        "data/sample/1 data/secret/a/1 data/secret/b/1 data/secret/b/deep/2 data/secret/c/1",
    );
    let score = |case: &str, output: &str, answer: &str| {
        folder
            .write(&format!("cases/data/secret/{case}.in"), output)
            .write(&format!("cases/data/secret/{case}.ans"), answer);
        folder.table("cat", &["--trust"])
    };
    score("b/1", "5\n", "5\n").ends("Score 90/100");
    score("c/2", "40\n", "40\n").ends("Score 80/100");
    score("a/2", "1\n", "2\n").ends("Score 20/100");
    score("b/1", "16\n", "16\n")
        .exits(2)
        .says("that is worth 15")
        .ends("No score");
}

#[test]
fn a_legacy_validator_may_give_raw_scores() {
    let folder = Folder::with_files(&[
        (
            "problem.yaml",
            "type: scoring\nvalidation: custom score\ngrading: {objective: min}",
        ),
        (
            "output_validators/v/run",
            "grep -qx 1 || exit 43; echo 12.5 > \"$3score.txt\"; exit 42",
        ),
    ]);
    folder.add_cases("data/secret/1 data/secret/2");
    folder
        .table("cat", &["--trust"])
        .exits(0)
        .ends("Score 25")
        .says("lower is better");
}

#[test]
fn what_is_not_supported_is_never_passed() {
    for (file, text, cause) in [
        ("problem.yaml", "type: submit-answer", "submit-answer"),
        (
            "problem.yaml",
            "validation: custom",
            "lacks its output validator",
        ),
        ("data/secret/1.yaml", "args: [x]", "arguments or files"),
    ] {
        let folder = Folder::with_files(&[("problem.yaml", ""), (file, text)]);
        folder
            .add_cases("data/secret/1")
            .run("cat", &["--trust"])
            .gets("UNCHECKED")
            .says(cause);
    }
}

#[test]
fn a_package_that_is_not_generated_has_its_flags_in_the_recipe() {
    let recipe = "data: {sample: {test_group.yaml: {output_validator_args: [float_tolerance, 1]}}}";
    let folder =
        Folder::with_files(&[("problem.yaml", ""), ("generators/generators.yaml", recipe)]);
    folder
        .add_cases("!data/sample/1")
        .run("cat", &[])
        .gets("AC")
        .says("no secret cases");
}
