use crate::support::{Folder, zip};

#[test]
fn an_input_and_its_answer_differ_by_a_known_pair() {
    let mut pairs = [
        ("in/t01.txt", "out/t01.txt", "t01"),
        ("input/input00.txt", "output/output00.txt", "00"),
        ("input/1.in", "output/1.out", "input/1"),
        ("task.in.1a", "task.out.1a", "task.1a"),
        ("I.7", "O.7", "7"),
        ("a.in2", "a.ou2", "a.2"),
        ("3.in.txt", "3.OUT.TXT", "3"),
        ("sampleInput4.txt", "sampleOutput4.txt", "sample4"),
        ("5.in", "5.sol", "5"),
        ("6.in", "6.ok", "6"),
        ("in-order.in", "in-order.out", "in-order"),
        ("o.in", "o.out", "o"),
        ("O.in", "O.out", "O"),
        ("x8.txt", "x8.ans", "x8"),
        ("9/input.txt", "9/answer.txt", "9"),
    ];
    let folder = Folder::with_files(&[
        ("input.py", ""),
        ("output.py", "2"),
        ("a.out", ""),
        ("notes.txt", ""),
    ]);
    for (input, answer, name) in pairs {
        folder
            .write(&format!("cases/{input}"), name)
            .write(&format!("cases/{answer}"), name);
    }
    let ran = folder.run("cat", &[]);
    assert_eq!(ran.column("verdict"), vec!["AC"; pairs.len()]);
    let mut names = ran.omits("warning").column("case");
    names.sort();
    pairs.sort_by_key(|pair| pair.2);
    assert_eq!(names, pairs.map(|pair| pair.2));
}

#[test]
fn a_folder_of_inputs_has_its_answers_beside_it() {
    let folder = Folder::with_files(&[("in/t.txt", "1"), ("out/t.txt", "2")]);
    let ran = folder.judge(&[
        "run", "--cmd", "cat", "--cases", "cases/in", "--format", "json",
    ]);
    assert_eq!(ran.gets("WA").column("case"), ["t"]);
}

#[test]
fn a_file_with_no_partner_is_named() {
    let folder = Folder::with_files(&[("2.out", ""), ("input3.txt", ""), ("task.yaml", "")])
        .with_problem("");
    folder.add_cases("1");
    for ran in [
        folder.run("cat", &[]),
        folder.judge(&["import", "p", "cases"]),
    ] {
        ran.exits(0)
            .says("its answer: 2.out, input3.txt")
            .says("do not apply: task.yaml");
    }
}

fn run_zip(archive: Vec<u8>) -> crate::support::Ran {
    Folder::new()
        .write("cases/all.zip", archive)
        .run("cat", &[])
}

#[test]
fn a_zip_may_hold_links_that_stay_inside() {
    let ran = run_zip(zip(&[
        ("a/1.in", "1"),
        ("a/1.ans", "->1.in"),
        ("b/1.in", "->../a/1.in"),
        ("b/1.ans", "->../c/1.ans"),
        ("c", "->a"),
    ]));
    assert_eq!(ran.exits(0).column("case"), ["a/1", "b/1", "c/1"]);
    for (target, cause) in [
        ("->../../x", "outside"),
        ("->/x", "outside"),
        ("->2.in", "circle"),
        ("->.", "circle"),
        ("->x", "no file"),
    ] {
        run_zip(zip(&[("a/1.in", "1"), ("a/2.in", target)]))
            .exits(2)
            .says(cause);
    }
}

#[test]
fn a_zip_may_have_gbk_names_or_wrap_another() {
    let mut archive = zip(&[("@@@@1.in", "1"), ("@@@@1.out", "1")]);
    while let Some(at) = archive.windows(4).position(|bytes| bytes == b"@@@@") {
        // The second character ends in a backslash's byte.
        archive[at..at + 4].copy_from_slice(b"\xd1\xf9\xb0\x5c");
    }
    let wrapped = zip(&[("inner.zip", &archive)]);
    assert_eq!(
        run_zip(wrapped.clone()).gets("AC").column("case"),
        ["样癨1"]
    );
    run_zip(zip(&[("again.zip", &wrapped)]))
        .exits(2)
        .says("more than 2 deep");
}
