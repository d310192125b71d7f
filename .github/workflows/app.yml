# NEVER RUN. Only actionlint has read this file, and the app has never been built on macOS or Windows.
name: Test and build the app

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  app:
    name: ${{ matrix.name }}
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 45
    strategy:
      fail-fast: false
      matrix:
        include:
          # A Linux build needs a glibc as new as its builder's, so this is an old runner.
          - { name: linux-x64, runner: ubuntu-22.04, check: "" }
          # These runners cannot be relied on for OpenGL 3.3.
          - { name: windows-x64, runner: windows-2022, check: --no-opengl }
          - { name: macos-arm64, runner: macos-15, check: --no-opengl }
          - { name: macos-x64, runner: macos-15-intel, check: --no-opengl }
    defaults:
      run:
        shell: bash
    env:
      UV_PYTHON: "3.12"
      NAME: EmotiCon-${{ matrix.name }}
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: astral-sh/setup-uv@v7
      - name: Install system libraries
        if: runner.os == 'Linux'
        run: |
          sudo apt-get update
          sudo apt-get install -y --no-install-recommends libgl1 libegl1 libgl1-mesa-dri libasound2 libportaudio2 \
            libfontconfig1 libdbus-1-3 fonts-dejavu-core libglib2.0-0 libxkbcommon-x11-0 libxcb-cursor0 \
            libxcb-icccm4 libxcb-keysyms1 libxcb-shape0 xvfb xdotool x11-utils espeak-ng
      - name: Install
        id: install
        run: uv sync --all-extras --group package
      - name: Test
        run: uv run pytest -m portable
      - name: Build
        id: build
        if: ${{ !cancelled() && steps.install.outcome == 'success' }}
        run: uv run --group package python -m tools.package
      - name: Use the built app
        if: ${{ !cancelled() && steps.build.outcome == 'success' }}
        run: uv run python -m tools.package.check ${{ matrix.check }}
      # An artifact alone would lose links and the right to execute.
      - name: Archive
        id: archive
        if: ${{ !cancelled() && steps.build.outcome == 'success' }}
        working-directory: dist
        run: |
          case $RUNNER_OS in
            Linux) tar -czf "$NAME.tar.gz" EmotiCon ;;
            macOS) ditto -c -k --keepParent EmotiCon "$NAME.zip" ;;
            Windows) 7z a "$NAME.zip" EmotiCon ;;
          esac
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() && steps.archive.outcome == 'success' }}
        with:
          name: ${{ env.NAME }}
          path: dist/${{ env.NAME }}.*
          compression-level: 0
          if-no-files-found: error
          retention-days: 14
