//! Today's JSON has every field of the released JSON, with the same type.

use crate::{
    COMPARISONS, Folder, Ran, compare_with_saved, echo_workspace, judge, scored_workspace,
};
use serde_json::Value;
use std::mem::discriminant;

/// A released null stands for any value, and an array is known by its first element.
fn assert_has_shape(today: &Value, released: &Value, path: &str) {
    assert!(
        released.is_null() || discriminant(today) == discriminant(released),
        "{path} was like {released}, and is now {today}"
    );
    match released {
        Value::Object(fields) => {
            for (name, value) in fields {
                let path = format!("{path}.{name}");
                let field = today.get(name).unwrap_or_else(|| panic!("{path} is gone"));
                assert_has_shape(field, value, &path);
            }
        }
        Value::Array(values) if !values.is_empty() => {
            assert_has_shape(&today[0], &values[0], &format!("{path}[0]"));
        }
        Value::Number(number) if number.is_u64() => {
            assert!(today.is_u64(), "{path} was an integer, and is now {today}");
        }
        _ => {}
    }
}

fn assert_prints_one_like(ran: &Ran, released: &str) {
    let [today] = &ran.json()[..] else {
        panic!("not one line: {ran:#?}");
    };
    assert_has_shape(today, &serde_json::from_str(released).unwrap(), "");
}

#[test]
fn of_run() {
    let folder = Folder::with_case("", "");
    let ran = folder.run("echo hello", &["--interactor", "sh -c 'read word; exit 1'"]);
    assert_prints_one_like(&ran, include_str!("973fe41/run.json"));
    assert_prints_one_like(&ran, include_str!("392716e/run.json"));
}

#[test]
fn of_list() {
    let ran = judge(&echo_workspace(), "list --format json");
    assert_prints_one_like(&ran, include_str!("973fe41/list.json"));
}

#[test]
fn of_a_summary() {
    let ran = judge(&scored_workspace(), "run sum --format json --summary");
    assert_prints_one_like(&ran, include_str!("392716e/summary.json"));
}

#[test]
fn of_compare() {
    for saved in COMPARISONS {
        assert_prints_one_like(&compare_with_saved(saved), saved);
    }
}
