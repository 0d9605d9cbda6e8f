name: Test

on:
  push:
    branches: [main]
  pull_request:
  workflow_call:

permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        include:
          - os: ubuntu-24.04
            browser: google-chrome
          - os: macos-15
            browser: /Applications/Google Chrome.app/Contents/MacOS/Google Chrome
          # On Windows the `wine` lane runs its tests as they are, so Linux does without Wine.
          - os: windows-2025
            browser: C:\Program Files\Google\Chrome\Application\chrome.exe
            more-lanes: wine
    runs-on: ${{ matrix.os }}
    timeout-minutes: 75
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - uses: denoland/setup-deno@v2
        with:
          deno-version-file: .dvmrc
          cache: true
      - name: Let the agent CLIs be run with no network
        if: runner.os == 'Linux'
        run: sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0
      # The images have Chrome and PowerShell. The tests of vim, less and htop do not apply on Windows.
      - if: runner.os == 'Linux'
        run: |
          sudo apt-get update
          sudo apt-get install --yes fonts-noto-cjk fonts-noto-color-emoji htop iproute2 less procps vim
      - if: runner.os == 'macOS'
        run: brew install htop
      - run: deno install --frozen
      - run: .ci/install_agents
      - run: deno task check
      # The `faults` lane leaves itself out except on Linux.
      - run: deno task test unit e2e shells faults browser agents install ${{ matrix.more-lanes }}
        env:
          CHROMIUM: ${{ matrix.browser }}
