use crate::formats::{GROUPS, STOCK_CHECKER, polygon};
use crate::support::{Folder, Ran};

fn import(folder: &Folder) -> Ran {
    folder.judge(&["import", "p", "cases", "--trust"])
}

fn run(folder: &Folder, command: &str) -> Ran {
    Ran::from(
        folder
            .command(&["run", "p", "--cmd", command])
            .env("XDG_CACHE_HOME", folder.path("cache")),
    )
}

#[test]
fn a_package_replaces_the_defaults_of_a_new_problem() {
    let new = "format = 1\ntime_limit = 2 # seconds\nmemory_limit = 256 # MiB\n";
    let folder = polygon(GROUPS, STOCK_CHECKER).with_problem(new);
    // The package's second case must take another name, in its subtask too.
    folder
        .write("testcases/p/02.in", "mine")
        .write("testcases/p/02.out", "other");
    import(&folder)
        .exits(0)
        .says("time_limit = 5")
        .says("2 subtasks");
    let settings = folder.read("problems/p/problem.toml");
    assert!(
        settings.starts_with("format = 1\ntime_limit = 5 # seconds\n"),
        "{settings}"
    );
    run(&folder, "cat")
        .says("5 s, 128 MiB")
        .ends("Score 70/100");
    import(&folder).exits(0).omits("Took").omits("Left");
    assert_eq!(folder.read("problems/p/problem.toml"), settings);
}

#[test]
fn the_users_own_settings_and_comments_stay() {
    let own = "# Mine\ntime_limit = 2 # on purpose\ncompare = 'tokens'\n\n# Later\n[variants]\n# The end\n";
    let folder = polygon(GROUPS, STOCK_CHECKER).with_problem(own);
    let before = folder.judge(&[
        "run",
        "p",
        "--cmd",
        "cat",
        "--cases",
        "cases",
        "--format",
        "json",
        "--summary",
    ]);
    assert_eq!(
        before.says("in place of the package's").number("score"),
        10.0
    );
    import(&folder)
        .exits(0)
        .says("own settings hold:\n  compare = \"rcmp4\"\n  time_limit = 5");
    let settings = folder.read("problems/p/problem.toml");
    assert!(
        settings
            .replace("memory_limit = 128\n", "")
            .starts_with(own),
        "{settings}"
    );
    run(&folder, "cat")
        .says("2 s, 128 MiB")
        .ends("Score 10/100");
}

#[test]
fn a_packages_programs_come_along_and_are_not_run_by_the_import() {
    let folder = Folder::with_files(&[
        (
            "problem.yaml",
            "validation: custom\nvalidator_flags: strict",
        ),
        ("output_validators/v/run", ". \"$(dirname \"$0\")/part\""),
        (
            "output_validators/v/part",
            "touch ran; grep -qx 1 || exit 43; [ $4 = strict ] && exit 42",
        ),
        ("input_validators/a.ctd", ""),
        ("input_validators/b", "#!/bin/sh\nexit 43"),
    ]);
    let folder = folder.with_problem("");
    folder
        .add_cases("!data/secret/1")
        .write("problems/p/tools/checker/mine", "");
    import(&folder)
        .exits(0)
        .says("tools/checker-2")
        .says("the input validator a.ctd");
    import(&folder).exits(0).omits("tools/");
    std::fs::remove_dir_all(folder.path("cases")).unwrap();
    assert!(!folder.path("ran").exists());
    run(&folder, "cat").exits(0);
    folder
        .judge(&[
            "stress",
            "p",
            "--cmd",
            "false",
            "--generator",
            "echo",
            "--no-reference",
        ])
        .says("the validator rejects");
}

#[test]
fn what_is_not_supported_stays_unchecked_after_an_import() {
    let folder = Folder::with_files(&[("config.yaml", "checker_type: qduoj")]).with_problem("");
    import(folder.add_cases("1")).exits(0).says("qduoj");
    run(&folder, "cat").exits(2).says("UNCHECKED");
}

#[test]
fn a_faulty_package_adds_nothing() {
    let config = "subtasks: [{if: [7], cases: [{input: 1.in, output: 1.ans}]}]";
    let folder = Folder::with_files(&[("config.yaml", config)]).with_problem("");
    import(folder.add_cases("1")).exits(2).says("no subtask");
    assert!(!folder.path("testcases").exists());
}

#[test]
fn a_second_import_replaces_what_the_first_wrote_and_no_more() {
    let first = "time: 1s\nmemory: 64m\nchecker_type: testlib\nchecker: rcmp4";
    let folder =
        Folder::with_files(&[("config.yaml", first)]).with_problem("title = 'Mine'\n# The end\n");
    import(folder.add_cases("1")).exits(0);
    let edited = folder
        .read("problems/p/problem.toml")
        .replace("= 64", "= 99");
    folder
        .write("problems/p/problem.toml", edited)
        .write("cases/config.yaml", "time: 3s")
        .add_cases("!2 !3");
    let once = folder.judge(&["run", "p", "--cmd", "cat", "--cases", "cases"]);
    import(&folder).exits(0);
    for ran in [once, run(&folder, "cat")] {
        ran.says("3 s, 99 MiB").ends("Score 33/100");
    }
    let settings = folder.read("problems/p/problem.toml");
    assert!(
        settings.contains("Mine") && settings.contains("# The end") && !settings.contains("rcmp4"),
        "{settings}"
    );

    // An earlier judge kept no record, so its subtasks pass for the user's.
    std::fs::remove_file(folder.path("problems/p/.imported.toml")).unwrap();
    import(folder.add_cases("!4")).exits(0);
    run(&folder, "cat").says("leave out 4").ends("No score");
}

#[test]
fn the_users_settings_of_a_case_join_the_packages() {
    for own in [
        "[cases.big]\nmemory_limit = 512\n[cases.'secret/a/1']\ntime_limit = 9",
        "cases.big.memory_limit = 512",
        "cases = { big = { memory_limit = 512 } }",
    ] {
        let tolerant = (
            "data/secret/a/testdata.yaml",
            "output_validator_flags: float_tolerance 2",
        );
        let folder = Folder::with_files(&[("problem.yaml", ""), tolerant]).with_problem(own);
        folder
            .write("testcases/p/big.in", "1")
            .write("testcases/p/big.out", "1");
        import(folder.add_cases("!data/secret/a/1 data/secret/b/1")).exits(0);
        run(&folder, "cat").exits(0).says("512 to 2048 MiB");
        import(folder.write("cases/data/secret/a/testdata.yaml", "")).exits(0);
        run(&folder, "cat")
            .says("2 AC, 1 WA")
            .says("512 to 2048 MiB");
    }
}

#[test]
fn what_withholds_a_score_does_so_after_an_import() {
    for (file, text) in [
        ("data/testdata.yaml", "grading: custom"),
        ("task.yaml", "time_limit: 1"),
    ] {
        let folder = Folder::with_files(&[(file, text)]).with_problem("");
        import(folder.add_cases("data/secret/1")).exits(0);
        run(&folder, "cat").ends("No score");
    }
}

#[test]
fn a_corrected_package_replaces_its_own_answers_but_not_the_users() {
    let folder = Folder::with_files(&[("config.yaml", "time: 1s")]).with_problem("");
    import(folder.add_cases("!1 2")).exits(0);
    import(folder.add_cases("1"))
        .exits(0)
        .says("replaced 1 answer");
    run(&folder, "cat").ends("Score 100/100");

    import(folder.write("testcases/p/1.out", "mine"))
        .exits(0)
        .says("which was kept");
    assert_eq!(folder.read("testcases/p/1.out"), "mine");
    run(&folder, "cat").ends("No score");
}

#[test]
fn cases_with_a_lone_checker_leave_an_earlier_packages_cases_and_limits() {
    let folder = Folder::with_files(&[("config.yaml", "time: 7s")]).with_problem("");
    import(folder.add_cases("1 2")).exits(0);
    folder
        .write("hacks/9.in", "1\n")
        .write("hacks/9.ans", "1\n")
        .write("hacks/chk.py", "");
    let arguments = [
        "run",
        "p",
        "--cmd",
        "cat",
        "--compare",
        "tokens",
        "--cases",
        "hacks",
    ];
    folder.judge(&arguments).says("7 s");
    folder.judge(&["import", "p", "hacks"]).omits("no longer");
    folder.judge(&arguments[..6]).says("7 s").says("3 AC");
}

#[test]
fn a_second_import_sets_aside_the_cases_that_the_package_has_dropped() {
    let folder = Folder::with_files(&[("config.yaml", "time: 1s")]).with_problem("");
    import(folder.add_cases("1 !2 !3 !4")).exits(0);
    for file in ["2.in", "2.ans", "3.in", "3.ans"] {
        std::fs::remove_file(folder.path("cases").join(file)).unwrap();
    }
    folder
        .write("cases/4.in", "2\n")
        .write("testcases/p/3.in", "2\n");
    import(&folder).exits(0).says("no longer has 2 cases");
    // The case that the user has edited is theirs, and the corrected one keeps its name.
    run(&folder, "cat").exits(0).says("3 AC").omits("4-2");
    assert_eq!(folder.read("testcases/p/.dropped-1/4.in"), "1\n");
    import(&folder).exits(0).omits("no longer");
}
