name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  desktop:
    strategy:
      fail-fast: false
      matrix:
        # The oldest Ubuntu that is not being retired, so that the program runs with an old C library.
        os: [ubuntu-24.04, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v6
      - if: runner.os == 'Linux'
        run: sudo apt-get update && sudo apt-get install -y libasound2-dev stockfish
      - if: runner.os == 'macOS'
        run: brew install stockfish
      # The build that runs on every x86-64 processor.
      - if: runner.os == 'Windows'
        run: |
          cd "$RUNNER_TEMP"
          gh release download sf_18 --repo official-stockfish/Stockfish --pattern "$BUILD.zip"
          echo "$SHA256  $BUILD.zip" | sha256sum --check
          python -m zipfile -e "$BUILD.zip" .
          echo "STOCKFISH=$PWD/stockfish/$BUILD.exe" >>"$GITHUB_ENV"
        shell: bash
        env:
          BUILD: stockfish-windows-x86-64
          SHA256: 40cc975817e7eee270b03f354810d20956df565420d320f6dd37d454dc81a139
          GH_TOKEN: ${{ github.token }}
      - run: rustup update stable --no-self-update
      - run: scripts/package
        shell: bash
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.os }}
          path: dist/xinghua-*

  site:
    runs-on: ubuntu-latest
    # The tests' browsers are Debian's packages, which Ubuntu has only as snaps.
    container: debian:12
    steps:
      - run: apt-get update && apt-get install -y build-essential bzip2 ca-certificates curl git python3 zip
      - uses: actions/checkout@v6
      - run: git config --global --add safe.directory "$PWD"
      - uses: actions/setup-node@v6
        with:
          node-version: lts/*
      - uses: mamba-org/setup-micromamba@v2
      # It installs the pinned Rust and binaryen, builds the site with them, and starts it.
      - run: scripts/test-web -k first_frame
        shell: bash -el {0}
      - run: cd dist/web && zip -r ../xinghua-web.zip .
      - uses: actions/upload-artifact@v7
        with:
          name: site
          path: dist/xinghua-web.zip

  publish:
    if: startsWith(github.ref, 'refs/tags/')
    needs: [desktop, site]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          path: dist
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" dist/* --draft --generate-notes --repo "$GITHUB_REPOSITORY"
        env:
          GH_TOKEN: ${{ github.token }}
