//! Every adapter on damaged files. `PACKAGE_ROUNDS=1000000` makes this a fuzzer.

use super::Package;
use crate::judging::scoring::Scoring;
use crate::judging::{Finding, Verdict};
use crate::settings::{Merged, Settings};
use std::fs;

const POLYGON: &str = r#"<?xml version="1.0"?><problem><judging input-file="a.in" output-file="">
<testset name="tests"><time-limit>500</time-limit><input-path-pattern>data/secret/a/%d.in</input-path-pattern>
<tests><test group="a" points="1.5"/><test group="b"/></tests><groups><group name="a" points-policy="each-test"/>
<group name="b" points="9" points-policy="complete-group"><dependencies><dependency group="a"/></dependencies></group></groups>
</testset></judging><assets><checker name="std::wcmp.cpp"><source path="x.cpp"/></checker></assets><![CDATA[x]]>&amp;</problem>"#;
const HYDRO: &str = "time: 1s\nmemory: 1g\nfilename: a\nchecker_type: testlib\nchecker: {file: wcmp}\nsubtasks:
- &a {id: 1, type: sum, score: 20, cases: [{input: data/secret/a/1.in, output: x, score: 5, time: 9ms}]}
- <<: *a\n  id: 2\n  if: [1]\n";
const LUOGU: &str =
    "1.in: &a\n  timeLimit: 1500\n  memoryLimit: 256000\n  score: 23\n  subtaskId: 1\n2.ans: *a\n";
const PROBLEM: &str = "type: [scoring]\nvalidation: default score\nvalidator_flags: >\n  a b\nconstants: {k: 5, v: {value: 1, w: \"x\"}}
limits:\n  time_limit: 1.5\n  validation_passes: 3\ngrading: {objective: min}\n";
const LEGACY: &str = "accept_score: {{k}}\nreject_score: -1\nrange: 0 50\non_reject: break\ngrader_flags: avg ignore_sample always_accept\n";
const MODERN: &str = "max_score: 50\nscore_aggregation: min\nrequire_pass: [sample]\noutput_validator_args: ['{{v.w}}']\n";
const PACKAGES: [&[(&str, &str)]; 5] = [
    &[("problem.xml", POLYGON)],
    &[("config.yaml", HYDRO)],
    &[("config.yml", LUOGU)],
    &[
        ("problem.yaml", PROBLEM),
        ("data/testdata.yaml", LEGACY),
        ("data/secret/a/testdata.yaml", LEGACY),
    ],
    &[
        ("problem.yaml", PROBLEM),
        ("data/secret/test_group.yaml", MODERN),
        ("data/secret/a/test_group.yaml", MODERN),
    ],
];
const INSERTS: &str = "[ ] { } : , - ? * & ! | > < </ /> \" ' # % \\ \n \t \0 é 0 -1 1e308 nan ~ .. / *a &a <<: --- unbounded";

fn damage(text: &str, rng: &mut fastrand::Rng) -> Vec<u8> {
    let (mut bytes, inserts) = (text.as_bytes().to_vec(), Vec::from_iter(INSERTS.split(' ')));
    for _ in 0..rng.usize(..4) {
        let [at, from] = [(); 2].map(|()| rng.usize(..=bytes.len()));
        let end = |start: usize, length: usize| (start + length).min(bytes.len());
        let new = match rng.u8(..4) {
            0 => Vec::new(),
            1 => bytes[from..end(from, rng.usize(..40))].to_vec(),
            _ => inserts[rng.usize(..inserts.len())].into(),
        };
        let removed = at..end(at, rng.usize(..6));
        bytes.splice(removed, new);
    }
    bytes
}

#[test]
fn a_damaged_package_is_refused_or_gives_sound_settings() {
    let rounds = std::env::var("PACKAGE_ROUNDS").map_or(100, |count| count.parse().unwrap());
    for files in PACKAGES {
        let folder = tempfile::tempdir().unwrap();
        for case in ["sample/1", "secret/a/1", "secret/a/2"] {
            let input = folder.path().join(format!("data/{case}.in"));
            fs::create_dir_all(input.parent().unwrap()).unwrap();
            fs::write(input.with_extension("ans"), "")
                .and(fs::write(input, ""))
                .unwrap();
        }
        let mut scored = 0;
        for seed in 0..rounds {
            let mut rng = fastrand::Rng::with_seed(seed);
            let damaged = rng.usize(..files.len());
            for (index, (name, text)) in files.iter().enumerate() {
                let bytes = if index == damaged {
                    damage(text, &mut rng)
                } else {
                    (*text).into()
                };
                let _ = fs::remove_file(folder.path().join(name));
                fs::write(folder.path().join(name), bytes).unwrap();
            }
            let Ok(package) = Package::read(folder.path()) else {
                continue;
            };
            // What an import would write must read back.
            let settings = Merged::new(
                &package.settings,
                &Settings::default(),
                &Settings::default(),
            )
            .unwrap_or_else(|error| panic!("seed {seed}: {error}"))
            .settings;
            let Ok(scoring) = Scoring::new(&settings, &package.cases) else {
                continue;
            };
            let marks = package.cases.iter().map(|case| {
                let verdict = if rng.bool() {
                    Verdict::Accepted
                } else {
                    Verdict::WrongAnswer
                };
                (case.name.as_str(), Finding::new(verdict, "").mark())
            });
            assert!(
                scoring.total(marks, 0).score.is_none_or(f64::is_finite),
                "seed {seed}"
            );
            scored += 1;
        }
        assert!(0 < scored && scored < rounds, "{scored} of {files:?}");
    }
}
