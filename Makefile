# For OpenBench: make -j EXE=path [EVALFILE=/path/to/network] [FEATURES=tune]

EXE ?= kaligono
PROFILE ?= release
SUFFIX := $(if $(filter Windows_NT,$(OS)),.exe)
BUILT := $(or $(CARGO_TARGET_DIR),target)/$(PROFILE:dev=debug)/kaligono$(SUFFIX)

export KALIGONO_EVALFILE := $(EVALFILE)

# The last step fails if EVALFILE is no network.
.PHONY: engine
engine:
	cargo build --locked --package kaligono --bin kaligono --profile $(PROFILE) --features "$(FEATURES)"
	"$(BUILT)" "position startpos" quit
	cp "$(BUILT)" "$(EXE:.exe=)$(SUFFIX)"
