#!/bin/sh
# Claim 5 of docs/pruning.md, on the problem's own cases. Run it from the top of the
# workspace, as `make compare` does. Arguments go to `judge compare`.
set -eu

target=${CARGO_TARGET_DIR:-target}
judge=${JUDGE:-$target/release/judge}
study=$target/study/exact-cover
mkdir -p "$study"

for kind in sparse dense; do
    case $kind in
        sparse) cases='sparse-large*' ;;
        dense) cases=full-size-dense ;;
    esac
    printf '\n## Claim 5: links against a flagged matrix, on %s input\n\n' $kind
    "$judge" compare exact-cover:arrays exact-cover:dlx --case "$cases" --budget 8 \
        --html "$study/$kind.html" "$@"
done
printf '\nThe plots are in %s/*.html\n' "$study"
