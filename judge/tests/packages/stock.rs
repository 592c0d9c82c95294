//! Other judges' own comparisons.

use crate::formats::polygon;
use crate::support::Folder;

#[test]
fn each_keeps_its_owners_rules() {
    for (mode, output, answer, verdict) in [
        ("wcmp", "a\n\tb", "a b\n", "AC"),
        ("wcmp", "a\x0cb", "a b", "WA"),
        ("wcmp", "\u{feff}a", "a", "AC"),
        ("ncmp", "-0", "0", "WA"),
        ("ncmp", "1 2", "1", "WA"),
        ("ncmp", "9223372036854775808", "9223372036854775808", "JE"),
        ("icmp", "1", "1 2", "AC"),
        ("icmp", "1 2", "1 2", "WA"),
        ("hcmp", "99999999999999999999", "99999999999999999999", "AC"),
        ("yesno", "yEs", "YES", "AC"),
        ("yesno", "maybe", "maybe", "JE"),
        ("nyesno", "yes", "YES NO", "WA"),
        ("rcmp6", "1000001", "1000000", "AC"),
        ("rcmp6", "1000002", "1000000", "WA"),
        ("rcmp4", "nan", "1", "WA"),
        ("rcmp9", "1e-10 +2.", "0 2", "AC"),
        ("dcmp", "1.0000009", "1 2", "AC"),
        ("rcmp", "1000000.1", "1000000", "WA"),
        ("acmp", "1.0000014", "1", "AC"),
        ("rncmp", "1.00001 2", "1 2", "AC"),
        ("lcmp", " a  b\nc\n\n", "a b\nc", "AC"),
        ("lcmp", "a\nb", "a b", "WA"),
        ("fcmp", "a \nb", "a\nb", "WA"),
        ("fcmp", "a\r\nb\n \n", "a\nb\n", "AC"),
        ("lines", "a\r\nb", "a\nb\n", "AC"),
        ("lines", "a\n\n", "a\n", "WA"),
    ] {
        let ran = Folder::with_case(output, answer).run("cat", &["--compare", mode]);
        assert_eq!(
            ran.column("verdict"),
            [verdict],
            "{mode} {output:?} {answer:?}"
        );
    }
}

#[test]
fn a_package_names_them() {
    let folder = polygon(
        "<tests><test/></tests>",
        r#"<checker name="std::rcmp6.cpp"/>"#,
    );
    folder
        .write("cases/tests/01.a", "10000000")
        .run("echo 10000001", &[])
        .gets("AC");

    let folder = Folder::with_case("a  b\n", "a b");
    let configure = |text: &str| folder.write("cases/config.yaml", text).run("cat", &[]);
    configure("checker_type: testlib\nchecker: lcmp")
        .gets("AC")
        .omits("warning");
    configure("checker_type: testlib\nchecker: uncmp")
        .gets("UNCHECKED")
        .says("not built in")
        .omits("own settings");
    folder.write("cases/1.in", "a b\n");
    configure("checker_type: strict").gets("AC");
}

#[test]
fn cargo_compete_has_its_own() {
    let float = "{Float: {relative_error: 1e-6, absolute_error: 1e-6}}";
    let checker = |command: &str| format!("{{Checker: {{cmd: '{command}', shell: Bash}}}}");
    let same = checker(r#"cmp -s "$ACTUAL_OUTPUT" "$EXPECTED_OUTPUT" || exit 101"#);
    for (rule, output, verdict) in [
        (float, "1.0 2.0\\n", "WA"),
        (float, "1.0000001 \\n2", "AC"),
        ("Lines", "1.0 \\n2.0\\n", "WA"),
        (&same, "1.0\\n2.0\\n", "AC"),
        (&same, "1", "WA"),
        (&checker("no-such-program"), "1", "JE"),
    ] {
        let suite = format!(
            "type: Batch\nmatch: {rule}\ncases: [{{in: \"{output}\", out: \"1.0\\n2.0\\n\"}}]"
        );
        Folder::new()
            .write("a.yml", suite)
            .judge(&[
                "run", "--cmd", "cat", "--cases", "a.yml", "--trust", "--format", "json",
            ])
            .gets(verdict);
    }
}
