# One set of flags for everything: each other set compiles Fyne's GL driver again.
TAGS := -tags migrated_fynedo
LINT_VERSION := v2.15.0
LINT := bin/tools/$(LINT_VERSION)/golangci-lint

# Go's own installer leaves it here, which is not always on the path.
GO := $(shell command -v go || echo /usr/local/go/bin/go)
export PATH := $(PATH):/usr/local/go/bin

ifeq ($(shell uname),Linux)
export REQUIRE_WINDOW := 1
HAS_DISPLAY := $(DISPLAY)
else
HAS_DISPLAY := yes
endif

# The packages that link a window's driver, or test the release packages.
WINDOWED := /cmd/|/scripts/|/paint/gpu$$

.PHONY: run build static dist quick test race bench lint screenshots clean

# "make run DIR=my-game" opens a project.
ifneq ($(HAS_DISPLAY),)
run: build
	bin/towersmith $(if $(DIR),"$(DIR)")
else
run:
	@echo "There is no display, so the editor's window can't open. Here is the sample without one."
	@$(MAKE) --no-print-directory static
	@rm -rf bin/starter
	bin/towersmith-static new bin/starter
	bin/towersmith-static validate bin/starter
	bin/towersmith-static simulate bin/starter --stage meadow
	bin/towersmith-static shot bin/starter --stage meadow --at 10 -o bin/starter.png
endif

build:
	@scripts/packages build
	$(GO) build $(TAGS) -o bin/towersmith ./cmd/editor
	$(GO) build $(TAGS) -o bin/towersmith-game ./cmd/game

# Every command but the window, with no need of C or of any library.
static:
	@scripts/packages static
	CGO_ENABLED=0 $(GO) build -o bin/towersmith-static ./cmd/editor

# The release packages, in dist/. "make dist VERSION=1.2.0" overrides the version that git gives.
dist:
	@scripts/packages dist
	$(GO) run $(TAGS) ./scripts/dist -version "$(VERSION)"

# All the tests that need no window, with fewer rounds of the long ones.
quick:
	@scripts/packages static
	CGO_ENABLED=0 $(GO) test $(TAGS) -short $$($(GO) list $(TAGS) ./... | grep -Ev '$(WINDOWED)')

# The race detector, on each package that starts a goroutine or a timer, or has job do so.
race:
	@scripts/packages build
	$(GO) test $(TAGS) -race -short $$(grep -rlE --include='*.go' --exclude='*_test.go' '^\s*go |\.Go\(|AfterFunc|job\.Latest|modal\.' internal | xargs -n 1 dirname | sort -u | sed 's|^|./|')

# The window tests come close to the 10 minutes that Go allows a package.
test:
	@scripts/packages test
	$(GO) test $(TAGS) -timeout 40m ./...

bench:
	@scripts/packages test
	$(GO) test $(TAGS) -timeout 40m -p 1 -run '^$$' -bench . ./...

screenshots:
	@scripts/packages test
	SCREENSHOTS="$(CURDIR)/docs" $(GO) test $(TAGS) -count 1 -run TestScreenshots ./cmd/editor

lint: $(LINT)
	$(GO) vet $(TAGS) ./...
	CGO_ENABLED=0 $(GO) vet ./cmd/editor
	$(LINT) run

$(LINT):
	GOBIN="$(CURDIR)/$(@D)" $(GO) install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@$(LINT_VERSION)

clean:
	rm -rf bin dist
