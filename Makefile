export CGO_ENABLED := 1

VERSION := $(shell git describe --always --dirty 2>/dev/null)
# Those that scenario files name as GLSL are compiled when they run, and the C++ example's by CMake.
SHADERS := $(filter-out ./examples/boids/% ./examples/evacuation/% ./examples/predators/% ./examples/cpp/% ./cmd/throng/% ./dist/%,$(shell find . -name '*.comp' -o -name '*.vert' -o -name '*.frag'))
GLSLANG := glslangValidator --quiet --target-env vulkan1.1 -Icompute/glsl
# The kernels that the default battle does not use.
OTHER_KERNELS := $(patsubst %,scenarios/internal/builtin/rts/device/%.spv,move_batch scatter_batch transfer census report)
BENCH := .
ARGS := rts --frames 10000 --stop-on-victory
RUNS := 5
FUZZTIME := 30s
FAMILY := navi21
PREFIX := /usr/local
# Where the builds that a release has go, and the releases.
BIN := bin
DIST := dist
STAMP := -X main.version=$(VERSION)
PACKAGING := cmd/libthrong/packaging
RELEASE := throng-$(or $(VERSION),unknown)-$(shell go env GOOS)-$(shell go env GOARCH)
WINDOWS_RELEASE := throng-$(or $(VERSION),unknown)-windows-amd64
MINGW := x86_64-w64-mingw32-gcc
FOR_WINDOWS := GOOS=windows GOARCH=amd64 CC=$(MINGW)

.PHONY: run build build-windows lib lib-linux lib-windows install install-headers dist dist-linux dist-windows test test-swiftshader test-drivers test-windows check-macos fuzz test-slurm bench bench-long bench-gate gpu-check occupancy shaders check-shaders check-kernels clean

# Set up, build, and fight a battle to its decision. Run something else with ARGS='move --moved 1%'.
run:
	@.ci/packages compiler driver
	@$(MAKE) --no-print-directory build
	@mkdir -p out
	bin/throng run $(ARGS) --csv out/frames.csv --json out/frames.json

build:
	go build -ldflags '$(STAMP)' -o $(BIN)/throng ./cmd/throng

build-windows:
	@.ci/packages windows
	$(FOR_WINDOWS) go build -ldflags '$(STAMP)' -o $(BIN)/throng.exe ./cmd/throng

# The C library, for the system that Go builds for.
lib: $(if $(filter windows,$(shell go env GOOS)),lib-windows,lib-linux)

lib-linux:
	@.ci/packages compiler
	go build -buildmode c-shared -o $(BIN)/libthrong.so \
		-ldflags '$(STAMP) -extldflags "-Wl,-soname,libthrong.so -Wl,--version-script=$(CURDIR)/$(PACKAGING)/exports.map"' ./cmd/libthrong
	@rm -f $(BIN)/libthrong.h # Go's own, of functions that are not exported

# Go would export its own side of each call too, so it only archives, and the C compiler links.
lib-windows:
	@.ci/packages windows
	$(FOR_WINDOWS) go build -buildmode c-archive -ldflags '$(STAMP) -w' -o $(BIN)/throng-windows.a ./cmd/libthrong
	$(MINGW) -shared -static-libgcc -o $(BIN)/throng.dll -Wl,--out-implib,$(BIN)/throng.lib -Wl,--whole-archive $(BIN)/throng-windows.a -Wl,--no-whole-archive
	@rm -f $(BIN)/throng-windows.a $(BIN)/throng-windows.h

install: lib-linux install-headers
	@$(MAKE) --no-print-directory build
	install -D $(BIN)/throng '$(DESTDIR)$(PREFIX)/bin/throng'
	install -D $(BIN)/libthrong.so '$(DESTDIR)$(PREFIX)/lib/libthrong.so'
	@cd '$(DESTDIR)$(PREFIX)' && mkdir -p share/bash-completion/completions share/zsh/site-functions share/fish/vendor_completions.d && \
		bin/throng completion bash >share/bash-completion/completions/throng && \
		bin/throng completion zsh >share/zsh/site-functions/_throng && \
		bin/throng completion fish >share/fish/vendor_completions.d/throng.fish

# What a program needs to build against the C library, on any system.
install-headers:
	install -D -m 644 -t '$(DESTDIR)$(PREFIX)/include' cmd/libthrong/throng.h
	install -D -m 644 -t '$(DESTDIR)$(PREFIX)/share/throng/glsl' compute/glsl/*.glsl
	install -D -m 644 -t '$(DESTDIR)$(PREFIX)/lib/cmake/throng' $(PACKAGING)/throng-config.cmake
	install -d '$(DESTDIR)$(PREFIX)/lib/pkgconfig'
	sed 's|@VERSION@|$(or $(VERSION),unknown)|' $(PACKAGING)/throng.pc >'$(DESTDIR)$(PREFIX)/lib/pkgconfig/throng.pc'

# An archive with what install installs and the manual, and a zip with the same for Windows.
dist: dist-linux dist-windows

dist-linux:
	@rm -rf $(DIST)/$(RELEASE)
	@$(MAKE) --no-print-directory install PREFIX=$(DIST)/$(RELEASE) DESTDIR=
	cp -R README.md CHANGELOG.md docs examples $(DIST)/$(RELEASE)
	cd $(DIST) && tar -czf $(RELEASE).tar.gz $(RELEASE) && sha256sum $(RELEASE).tar.gz >$(RELEASE).tar.gz.sha256
	@rm -rf $(DIST)/$(RELEASE)

dist-windows: build-windows lib-windows
	@rm -rf $(DIST)/$(WINDOWS_RELEASE) $(DIST)/$(WINDOWS_RELEASE).zip
	@$(MAKE) --no-print-directory install-headers PREFIX=$(DIST)/$(WINDOWS_RELEASE) DESTDIR=
	install -D -t $(DIST)/$(WINDOWS_RELEASE) $(BIN)/throng.exe
	install -D -t $(DIST)/$(WINDOWS_RELEASE)/bin $(BIN)/throng.dll
	install -D -m 644 -t $(DIST)/$(WINDOWS_RELEASE)/lib $(BIN)/throng.lib
	cp -R README.md CHANGELOG.md docs examples $(DIST)/$(WINDOWS_RELEASE)
	cd $(DIST) && zip -qr $(WINDOWS_RELEASE).zip $(WINDOWS_RELEASE) && sha256sum $(WINDOWS_RELEASE).zip >$(WINDOWS_RELEASE).zip.sha256
	@rm -rf $(DIST)/$(WINDOWS_RELEASE)

# Go's test cache cannot see a change of driver, hence -count.
test:
	@.ci/packages compiler driver lavapipe validation glslang python headers cmake
	go test -count 1 -timeout 30m ./...
	go test -race ./primitives ./scenarios/world
	go test -C examples/epidemic -count 1 .

# The library's device tests again, on a second driver. It fails if that is not SwiftShader.
test-swiftshader:
	@.ci/packages compiler driver validation glslang swiftshader
	go test -tags drivers -count 1 -timeout 1h -short -run SwiftShader -v ./internal/testdriver

# All the device tests again: on SwiftShader, and under each profile of the test driver.
test-drivers:
	@.ci/packages compiler lavapipe validation glslang swiftshader headers cmake
	go test -tags drivers -count 1 -timeout 2h -v ./internal/testdriver

test-windows:
	@.ci/packages compiler driver lavapipe glslang windows wine cmake
	@$(MAKE) --no-print-directory build
	THRONG_CHECKSUM=$$(bin/throng run rts --actors 2000 --frames 600 | sed -n 's/^Checksum: *//p') .ci/wine/run

# Linking needs Apple's frameworks.
check-macos:
	@command -v zig >/dev/null || { echo "This needs zig as a C compiler for macOS: see https://ziglang.org/download"; exit 1; }
	GOOS=darwin GOARCH=arm64 CC='zig cc -target aarch64-macos' go vet ./...

fuzz:
	@.ci/packages compiler
	.ci/fuzz $(FUZZTIME)

# Runs the Slurm example on a cluster of this one machine. It needs root.
test-slurm:
	@.ci/packages compiler driver slurm
	@$(MAKE) --no-print-directory build
	.ci/slurm

# Every speed target but those below. BENCH=Peers picks some, and RUNS=15 steadies the figures.
bench:
	@.ci/packages compiler driver glslang headers
	@$(MAKE) --no-print-directory build lib
	bench/peers/build
	go test -run '^$$' -bench '$(BENCH)' -skip 'Soak|Gate' -benchtime $(RUNS)x -timeout 2h -v ./bench

# The benchmarks that take longest.
bench-long:
	@.ci/packages compiler driver
	go test -run '^$$' -bench Soak -benchtime 1x -timeout 2h -v ./bench

# A bundle to copy to a GPU machine, which needs neither Go nor a network.
gpu-check:
	@.ci/packages compiler driver glslang headers bundle
	@$(MAKE) --no-print-directory build
	bench/bundle/build

# How often is the gate wrong on this machine, and how long does it take?
bench-gate:
	@.ci/packages compiler driver
	@$(MAKE) --no-print-directory build
	go test -run '^$$' -bench Gate -benchtime 1x -timeout 2h -v ./bench

# What AMD's compiler makes of Throng's kernels, with no GPU.
occupancy:
	@.ci/packages compiler driver lavapipe
	@$(MAKE) --no-print-directory build
	bin/throng shaders --gpu $(FAMILY)
	bin/throng shaders --gpu $(FAMILY) $(OTHER_KERNELS)

# Fails if one has got worse. After an intended change, renew the baselines with KERNELS=--json.
KERNELS := --baseline
check-kernels:
	@.ci/packages compiler driver lavapipe
	@$(MAKE) --no-print-directory build
	bin/throng shaders --gpu navi21 $(KERNELS) bench/kernels.json
	bin/throng shaders --gpu navi21 $(KERNELS) bench/other-kernels.json $(OTHER_KERNELS)

shaders:
	@.ci/packages compiler glslang
	@go run ./cmd/internal/layoutgen
	@for source in $(SHADERS); do $(GLSLANG) -o $${source%.*}.spv $$source || exit; done

check-shaders:
	@.ci/packages glslang
	@fresh=$$(mktemp); trap 'rm -f $$fresh' EXIT; \
	for source in $(SHADERS); do \
		$(GLSLANG) -o $$fresh $$source || exit; \
		cmp -s $$fresh $${source%.*}.spv || { echo "$${source%.*}.spv does not match its source: run make shaders"; exit 1; }; \
	done; echo "The committed SPIR-V matches its source."

clean:
	rm -rf bin dist out
