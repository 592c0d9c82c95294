#!/bin/sh
# Claims 2, 3 and 4 of docs/pruning.md, on generated grids. Run it from the top of the
# workspace, as `make compare` does. Arguments go to `judge compare`.
set -eu

target=${CARGO_TARGET_DIR:-target}
bin=$target/release
judge=${JUDGE:-$bin/judge}
study=$target/study/target-sudoku
cargo build --quiet --release --package target-sudoku
mkdir -p "$study/grids"

# As many givens as in the contest's 20 tests. The main solution writes the answers, and each
# variant checks them by visiting every completion.
seed=0
for givens in 24 24 24 24 26 26 26 26 26 26 26 26 30 30 30 30 30 30 30 30; do
    seed=$((seed + 1))
    name=$study/grids/$givens-givens-seed-$seed
    "$bin/target-sudoku-generator" $seed $givens clues >"$name.in"
    "$bin/target-sudoku" <"$name.in" >"$name.out"
done

# The time limit is raised so that every variant finishes and reports its nodes.
printf '\n## Claims 2, 3 and 4: every variant on 20 grids like the contest'\''s\n\n'
"$judge" compare target-sudoku --cases "$study/grids" --time-limit 60 \
    --html "$study/grids.html" "$@"
printf '\nThe plots are in %s/grids.html\n' "$study"
