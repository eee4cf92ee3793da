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
