use crate::support::{Folder, Ran};

fn compare(output: &str, answer: &str, flags: &[&str]) -> Ran {
    Folder::with_case(output, answer).run("cat", flags)
}

#[test]
fn letter_case_can_be_ignored() {
    for mode in ["default", "tokens", "floats"] {
        compare("Yes\nNo\n", "YES\nNO\n", &["--compare", mode])
            .gets("WA")
            .says("--ignore-case");
        compare(
            "Yes\nNo\n",
            "YES\nNO\n",
            &["--compare", mode, "--ignore-case"],
        )
        .gets("AC");
    }
    compare("É", "é", &["--ignore-case"]).gets("WA");
    compare("a", "A", &["--compare", "exact", "--ignore-case"])
        .gets("JE")
        .says("cannot ignore");
}

#[test]
fn a_near_miss_names_the_setting_that_would_pass_it() {
    compare("0.3333333", "0.333333333", &[])
        .gets("WA")
        .says("--tolerance 1e-6");
    compare("0.3333", "0.333333333", &["--compare", "floats"])
        .gets("WA")
        .says("tolerance = 1e-4");
    compare("1  2.0", "1 2.0", &[])
        .gets("WA")
        .says("--compare tokens")
        .omits("tolerance");
    for (output, answer) in [("0.5", "0.6"), ("1000001", "1000000"), ("yes", "NO")] {
        compare(output, answer, &[]).gets("WA").omits("differ only");
    }
}

#[test]
fn an_output_that_a_checker_rejects_is_shown() {
    let folder = Folder::with_case("wrong\n", "right\n");
    folder.write("check", r#"cmp -s "$2" "$3""#);
    let rejected = |solution| folder.table(solution, &["--checker", "sh check"]);
    rejected("cat").says("Output:\n        wrong\n");
    rejected("true").says("The output is empty.");
}

#[test]
fn a_wrong_answer_comes_with_its_input_its_trace_and_its_output() {
    let folder = Folder::with_case("4242\n", "right\n");
    folder.write("solution", "read n; echo trace of $n >&2; seq 1000");
    let ran = folder.table("sh solution", &[]);
    ran.says("Input:\n        4242\n")
        .says("Standard error:\n        trace of 4242\n")
        .ends("Score 0/100");
    let (_, rest) = ran.stdout.split_once("The whole output is in ").unwrap();
    assert_eq!(
        folder.read(rest.lines().next().unwrap()).lines().count(),
        1000
    );
    assert_eq!(
        folder.run("sh solution", &[]).column("stderr"),
        ["trace of 4242"]
    );

    folder.write("cases/1.in", "1\n".repeat(5000));
    let ran = folder.table("sh solution", &[]);
    assert!(ran.says("The start of cases/1.in").stdout.lines().count() < 30);
}

#[test]
fn fail_fast_stops_at_the_first_failure() {
    let folder = Folder::new();
    folder.add_cases("1 !2 3 !4");
    for jobs in ["1", "3"] {
        let ran = folder.run("cat", &["--fail-fast", "--jobs", jobs]);
        assert_eq!(ran.exits(1).column("verdict"), ["AC", "WA"]);
    }
    folder
        .table("cat", &["--fail-fast"])
        .ends("No score")
        .says("2 not run");
}
