#!/bin/sh
# Claims 1 and 6 of docs/pruning.md, on generated puzzles. Run it from the top of the
# workspace, as `make compare` does. Arguments go to `judge compare`.
set -eu

target=${CARGO_TARGET_DIR:-target}
bin=$target/release
judge=${JUDGE:-$bin/judge}
study=$target/study/sudoku
cargo build --quiet --release --package sudoku

# compare FOLDER TITLE ARGUMENT...
compare() {
    folder=$study/$1
    printf '\n## %s\n\n' "$2"
    shift 2
    for input in "$folder"/*.in; do
        "$bin/sudoku" <"$input" >"${input%.in}.out"
    done
    "$judge" compare "$@" --cases "$folder" --time-limit 60 --html "$folder.html"
}

for folder in picked mirrored relabelled minimal; do
    mkdir -p "$study/$folder"
done

# Picked because descending digits win on it by as much as the claim says. Ten copies keep
# the start of the process out of the ratio.
seed=20
for _ in 1 2 3 4 5 6 7 8 9 10; do
    "$bin/sudoku-generator" $seed 1 minimal
done >"$study/picked/ten-copies.in"
tr 123456789 987654321 <"$study/picked/ten-copies.in" >"$study/mirrored/ten-copies.in"
"$bin/sudoku-generator" $seed 200 relabelled >"$study/relabelled/200-labellings.in"
for seed in 1 2 3 4 5 6 7 8 9 10; do
    "$bin/sudoku-generator" $seed 10 minimal >"$study/minimal/seed-$seed.in"
done

orders='sudoku:naive sudoku:descending'
compare picked 'Claim 1: a puzzle on which 9 to 1 wins' $orders --budget 4 "$@"
compare mirrored 'Claim 1: that puzzle with each digit d as 10 - d' $orders --budget 4 "$@"
compare relabelled 'Claim 1: that puzzle under 200 random labellings' $orders --budget 25 "$@"
compare minimal 'Claim 6: every variant on 100 minimal puzzles' sudoku --budget 25 "$@"
printf '\nThe plots are in %s/*.html\n' "$study"
