name: Build

on:
  push:
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  linux:
    runs-on: ubuntu-latest
    # The long tests mount a system of their own, and Chromium needs room in /dev/shm.
    container:
      image: debian:12
      options: --privileged --init --shm-size 2g
    timeout-minutes: 90
    steps:
      - run: apt-get update && apt-get install -y --no-install-recommends git ca-certificates
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0
      - run: git config --global --add safe.directory '*'
      - run: .ci/run
      - run: ./dev test long
        if: github.event_name == 'workflow_dispatch' || github.ref_type == 'tag'
      - run: ./dev package
      - uses: actions/upload-artifact@v4
        with:
          name: linux
          path: build/dist/

  macos:
    runs-on: macos-latest
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
      - run: ./dev build
      # The end-to-end tests read /proc, so here the demo stands in for them.
      - run: ctest --test-dir build --output-on-failure --no-tests=error
      - run: ./dev demo
      - run: ./dev package
      - name: Start the app's programs
        run: |
          hdiutil attach -mountpoint "$RUNNER_TEMP/image" build/dist/*.dmg
          programs=$RUNNER_TEMP/image/MonoSurf.app/Contents/MacOS
          "$programs/monosurf-tray" --version
          "$programs/monosurf" browse 'data:text/html,<h1>ok</h1>' --expect h1
      - name: Install the formula
        run: |
          brew tap-new --no-git local/monosurf
          cp build/dist/monosurf.rb "$(brew --repository local/monosurf)/Formula/"
          brew install local/monosurf/monosurf
          brew test local/monosurf/monosurf
      - uses: actions/upload-artifact@v4
        with:
          name: macos
          path: build/dist/

  windows:
    runs-on: windows-latest
    timeout-minutes: 60
    defaults:
      run:
        shell: msys2 {0}
    steps:
      - run: git config --global core.autocrlf false
        shell: pwsh
      - uses: actions/checkout@v4
      - uses: msys2/setup-msys2@v2
        with:
          msystem: UCRT64
          pacboy: >-
            gcc:p cmake:p ninja:p pkgconf:p glib2:p cjson:p libsodium:p sqlite3:p libwebsockets:p
            libpsl:p curl:p ncurses:p gtk3:p librsvg:p adwaita-icon-theme:p
      - run: cmake -B build -G Ninja && cmake --build build
      - run: ctest --test-dir build --output-on-failure --no-tests=error
      - run: build/bin/monosurf browse 'data:text/html,<h1>ok</h1>' --expect h1

  windows-installer:
    runs-on: ubuntu-latest
    container:
      image: debian:12
      options: --privileged --init --shm-size 2g
    timeout-minutes: 120
    steps:
      - run: apt-get update && apt-get install -y --no-install-recommends git ca-certificates bzip2
      - uses: actions/checkout@v4
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
          micromamba-binary-path: /usr/local/bin/micromamba
      - uses: actions/cache@v4
        with:
          path: ~/.cache/monosurf-windows
          key: windows-${{ hashFiles('installers/windows/**') }}
      - run: ./dev test windows
      - run: ./dev package windows
      - uses: actions/upload-artifact@v4
        with:
          name: windows
          path: build/dist/
