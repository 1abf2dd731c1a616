# Builds the program for each system when a tag such as v0.2.0 is pushed, and drafts a release with it.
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
  build:
    strategy:
      matrix:
        include:
          # The oldest Ubuntu on offer, so that the program runs with an older C library too.
          - { runner: ubuntu-22.04, name: linux-x86-64 }
          - { runner: macos-latest, name: macos-arm64 }
          - { runner: windows-latest, name: windows-x86-64, ending: .exe }
    runs-on: ${{ matrix.runner }}
    env:
      FOLDER: overrule-${{ matrix.name }}
      PROGRAM: target/release/overrule${{ matrix.ending }}
    steps:
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v4
      - run: cargo build --locked --release
      - run: '"$PROGRAM" verify straigckers overlay'
      - run: |
          mkdir "$FOLDER"
          cp "$PROGRAM" README.md LICENSE-MIT LICENSE-APACHE "$FOLDER"
          if [ "$RUNNER_OS" = Windows ]; then 7z a "$FOLDER.zip" "$FOLDER"; else tar -czf "$FOLDER.tar.gz" "$FOLDER"; fi
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.name }}
          path: overrule-${{ matrix.name }}.*

  draft:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - run: |
          sha256sum overrule-* > SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --draft --title "$GITHUB_REF_NAME" --notes "See CHANGELOG.md." overrule-* SHA256SUMS
        env:
          GH_TOKEN: ${{ github.token }}
