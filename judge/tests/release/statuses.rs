//! 0 is success, 1 a solution's failure, and 2 a job that the judge could not do.

use crate::{Folder, echo_workspace, judge};

#[test]
fn of_each_verdict() {
    let folder = Folder::with_case("1\n", "1\n");
    for (command, flags, verdict, status) in [
        ("cat", "", "AC", 0),
        ("true", "", "WA", 1),
        ("false", "", "RE", 1),
        ("sh -c 'while :; do :; done'", "--time-limit 0.01", "TLE", 1),
        ("cat", "--memory-limit 0.001", "MLE", 1),
        ("yes", "--output-limit 0.01", "OLE", 1),
        ("cat", "--checker \"sh -c 'exit 3'\"", "JE", 2),
    ] {
        let arguments = format!("run --cmd \"{command}\" --cases cases --format json {flags}");
        assert_eq!(
            judge(&folder, &arguments).exits(status).column("verdict"),
            [verdict]
        );
    }
    let unanswered = Folder::new();
    unanswered.write("cases/1.in", "");
    assert_eq!(
        unanswered.run("cat", &[]).exits(2).column("verdict"),
        ["UNCHECKED"]
    );

    let broken = echo_workspace();
    broken.write("problems/echo/src/main.rs", "fn main() { missing }");
    let ran = judge(&broken, "run echo --format json");
    assert_eq!(ran.exits(1).column("verdict"), ["CE"]);
}

#[test]
fn of_each_command() {
    let folder = echo_workspace();
    folder
        .write("right/1.in", "1\n")
        .write("right/1.out", "1\n")
        .write("wrong/1.in", "1\n")
        .write("wrong/1.out", "2\n");
    let stress = "stress --generator echo --reference-cmd cat --rounds 2 --shrink-seconds 0.1";
    for (status, arguments) in [
        (0, "list"),
        (0, "completions bash"),
        (0, "import echo right"),
        (2, "import echo missing"),
        (0, "init fresh"),
        (2, "init fresh"),
        (0, "new echo:copy"),
        (2, "new 1"),
        (2, "run missing"),
        (0, "compare --cases right --with a=cat --budget 1"),
        (1, "compare --cases wrong --with a=cat --budget 1"),
        (2, "compare --cases missing --with a=cat"),
        (0, "bundle echo --cases right"),
        (1, "bundle echo --cases wrong"),
        (2, "bundle echo --for nowhere"),
        (0, &format!("{stress} --cmd cat")),
        (1, &format!("{stress} --cmd true")),
        (2, &format!("{stress} --cmd cat --validator false")),
    ] {
        let ran = judge(&folder, arguments);
        assert_eq!(ran.status, status, "{arguments}: {ran:#?}");
    }
}
