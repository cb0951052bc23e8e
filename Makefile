GO ?= go
PREFIX ?= $(HOME)/.local
LATER_GO ?= go1.27.5
PLATFORMS ?= linux/amd64 linux/arm64 darwin/amd64 darwin/arm64

.PHONY: help build lab install dist notes test lint lint-js bundles test-go e2e test-hub soak bench

help: ## List the targets
	@awk -F ':.*## ' '/^[a-z0-9-]+:.*## / { printf "  make %-10s %s\n", $$1, $$2 }' Makefile

build: ## Write bin/lectern
	$(GO) build -ldflags=-w -o bin/lectern ./kernel/cmd/lectern

lab: build ## Open the course in JupyterLab
	bin/lectern lab

install: build ## Copy lectern to PREFIX/bin (by default ~/.local/bin)
	install -d "$(DESTDIR)$(PREFIX)/bin"
	install -m 755 bin/lectern "$(DESTDIR)$(PREFIX)/bin/lectern"

dist: ## Write the archives for Linux and macOS to dist/
	$(GO) run ./kernel/dist $(PLATFORMS)

# The binary carries the course, so a new one after each edited chapter would run every chapter again.
bin/lectern: go.mod embed.go lib/show/play.js lib/show/data.min.js $(wildcard lib/scene/*.go) $(shell find kernel -type f ! -path '*/testdata/*')
	@$(MAKE) --no-print-directory build

notes: bin/lectern ## Run the notebooks and write the lecture notes to notes/
	bin/lectern export notebooks -o notes --live

test: ## Run every test that needs only Go
	$(GO) test -count=1 -timeout 40m ./...

ANY_GO = $(GO) test -count=1 -timeout 20m -tags anygo ./kernel/acceptance/anygo
test-go: ## Run cells and the grader under odd settings of Go, with LATER_GO on PATH, and built by LATER_GO
	$(ANY_GO)
	root=$$(GOTOOLCHAIN=$(LATER_GO) $(GO) env GOROOT) && LECTERN_TEST_LATER_GO=$$root $(ANY_GO) -run 'BuiltWith|Settings/mod'
	GOTOOLCHAIN=$(LATER_GO) $(ANY_GO) ./kernel/internal/cellsrc -skip 'Settings|Failure|CutOff'

lint: lint-js ## Run go vet, for macOS too, golangci-lint and lint-js
	$(GO) vet -tags anygo,e2e,hub,soak ./...
	GOOS=darwin GOARCH=arm64 $(GO) vet ./...
	GOOS=wasip1 GOARCH=wasm $(GO) vet ./kernel/internal/live/planner
	$(GO) tool -modfile=.ci/lint.mod golangci-lint run ./...

web/node_modules: web/package-lock.json
	cd web && npm ci --ignore-scripts
	@touch $@

lint-js: web/node_modules ## Run ESLint and tsc over lectern's own JavaScript
	web/node_modules/.bin/eslint --config web/eslint.config.js .
	web/node_modules/.bin/tsc --project web

bundles: web/node_modules ## Rebuild the committed browser bundles, or those whose path contains ONLY
	node web/build.js $(ONLY)

# Only the tests of the files with this tag are run: make test has the others of their packages.
E2E_FILES = $(shell grep -rl --include='*_test.go' '^//go:build.*e2e' kernel lib)
e2e: web/node_modules ## Run the tests that need Jupyter, Chromium and Firefox
	$(GO) test -timeout 40m -p 2 -tags e2e $(sort $(addprefix ./,$(dir $(E2E_FILES)))) \
		-run "^($$(sed -n 's/^func \(Test[A-Za-z0-9]*\)(t .*/\1/p' $(E2E_FILES) | paste -sd'|' -))$$"

test-hub: ## Run the test against a real JupyterHub on loopback
	$(GO) test -timeout 20m -tags hub ./kernel/e2e

soak: ## Check every whist deal, Go's own test programs as scratch cells, 2,000 cells on one kernel, and 1,000 generated sessions
	$(GO) test -count=1 -tags soak -run TestEveryDeal ./lib/whist
	$(GO) test -count=1 -timeout 40m -tags soak -run TestGoOwnPrograms ./kernel/internal/scratch
	$(GO) test -count=1 -timeout 40m -tags soak -run TestGoOwnPrograms ./kernel/internal/scratch -traced
	$(GO) test -count=1 -timeout 40m -tags soak -run 'Soak|OnStockGoNB' -v ./kernel/acceptance -every-chapter
	$(GO) test -count=1 -timeout 4h ./kernel/internal/agreement -sessions 1000 -every-student
	$(GO) test -count=1 -timeout 90m -tags e2e,soak -run Soak ./kernel/internal/live

bench: build ## Measure lectern beside its peers
	$(GO) run ./kernel/bench $(SUITES)
