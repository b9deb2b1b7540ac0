# Builds the packages of a tagged release and keeps them as artifacts. It publishes nothing.
name: release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  dist:
    runs-on: ubuntu-latest
    # The scripts install Debian's packages, as root.
    container: node:20-bookworm
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - run: |
          git config --global --add safe.directory "$GITHUB_WORKSPACE"
          apt-get update -q
          apt-get install -qy python3-venv
      - run: .ci/dist dist
      - run: .ci/packages dist
      - uses: actions/upload-artifact@v4
        with:
          name: part-dist
          path: dist/unbake-*
          if-no-files-found: error

  wheel:
    strategy:
      matrix:
        os: [macos-latest, macos-15-intel, windows-latest]
    runs-on: ${{ matrix.os }}
    steps:
      # The licences in bindings/python are links.
      - run: |
          git config --global core.symlinks true
          git config --global core.autocrlf false
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - name: Build the wheel
        env:
          CARGO_PROFILE_RELEASE_STRIP: "true"
        run: |
          rustup toolchain install stable --profile minimal --no-self-update
          rustup default stable
          python .ci/licences.py "$(rustc --print host-tuple)" . bindings/python > bindings/python/LICENSE-CRATES
          python -m pip wheel --no-deps --config-settings build-args=--locked --wheel-dir dist ./bindings/python
      - name: Install it alone, and run it
        run: |
          python -m venv --without-pip alone
          python -m pip --python alone install --no-index dist/*.whl
          PATH=alone/bin:alone/Scripts:$PATH python -I bindings/python/tests/installed.py
      - uses: actions/upload-artifact@v4
        with:
          name: part-${{ matrix.os }}
          path: dist/unbake-*
          if-no-files-found: error

  gather:
    needs: [dist, wheel]
    runs-on: ubuntu-latest
    steps:
      - uses: actions/download-artifact@v5
        with:
          pattern: part-*
          merge-multiple: true
      - run: sha256sum unbake-* > SHA256SUMS
      - uses: actions/upload-artifact@v4
        with:
          name: release
          path: .
