# P names a problem, or PROBLEM:VARIANT. ARGS passes further flags to the judge.
TARGET := $(or $(CARGO_TARGET_DIR),target)
JUDGE := $(TARGET)/judge/judge
STUDY := $(TARGET)/study

.PHONY: help judge test compare bundle bench lint build-judge

help:
	@echo 'make judge [P=NAME]     build, run, check and time every solution, or one'
	@echo 'make test               run the tests'
	@echo 'make compare [P=NAME]   time the variants of a problem, or run the pruning study'
	@echo 'make bundle P=NAME      write the file to submit, submissions/NAME.rs'
	@echo 'make bench [P=NAME]     time the solvers and the judge on generated inputs'
	@echo 'make lint               check formatting, Clippy and rustdoc'

build-judge:
	@cargo build --profile judge --package judge

# The judge that `cargo install` has left in the folder of builds, unless a source is newer.
INSTALLED = $(shell test -x '$(JUDGE)' && test -z "$$(find judge shared Cargo.* -newer '$(JUDGE)')" && echo '$(JUDGE)')
# Failing that, optimising one would cost a minute and save nothing, since the shipped cases are small.
# It optimises the solutions all the same, and shares its crates with `make test`.
QUICK := incremental debug-assertions overflow-checks
# The libraries take the cores that the judge's build leaves idle. It reuses them only from `target`.
LIBRARIES := $(if $(P)$(CARGO_TARGET_DIR),true,nice cargo build --release --workspace --exclude judge --lib --quiet)
judge:
	@test -n '$(INSTALLED)' && exit; \
		$(LIBRARIES) 2>/dev/null & trap "kill $$! 2>/dev/null; exit 1" INT TERM; \
		cargo build --package judge $(QUICK:%=--config profile.dev.package.judge.%=false) || \
		{ kill $$! 2>/dev/null; exit 1; }; wait
	@$(or $(INSTALLED),$(TARGET)/debug/judge) run $(or $(P),--variants --skip-slow) $(ARGS)

# Many tests wait for a child process, so they gain from more threads than cores.
test:
	cargo test --workspace -- --test-threads 4

compare: build-judge
ifdef P
	@$(JUDGE) compare $(P) $(ARGS)
else
	@mkdir -p $(STUDY)
	@grep -h '^[^#]' problems/*/study.txt | while read -r page _ arguments; do \
		echo; $(JUDGE) compare $$arguments --html $(STUDY)/$$page.html $(ARGS) || exit; \
	done
	@echo; echo 'The plots are in $(STUDY)/'
endif

bundle: build-judge
	@test -n '$(P)' || { echo 'name a solution: make bundle P=sudoku' >&2; exit 2; }
	@mkdir -p submissions
	@$(JUDGE) bundle $(P) -o submissions/$(subst :,-,$(P)).rs $(ARGS)

bench:
	@cargo build --release --workspace
	@cargo bench --workspace --bench problems -- $(P)
ifndef P
	@$(MAKE) --no-print-directory build-judge
	@JUDGE=$(abspath $(JUDGE)) cargo bench --workspace --bench nine --bench overhead --bench builds --bench stand_ins
endif

lint:
	cargo fmt --all --check
	cargo clippy --workspace --all-targets -- -D warnings
	RUSTDOCFLAGS='-D warnings' cargo doc --workspace --lib --no-deps --document-private-items
	RUSTDOCFLAGS='-D warnings' cargo doc --package judge --no-deps
