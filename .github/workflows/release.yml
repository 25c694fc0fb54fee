# Builds the binaries for a tag such as v0.1.0, and attaches them to a draft release.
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
          # The oldest image, since a binary needs the C library that it was built on, or a newer one.
          - { runner: ubuntu-22.04, platform: linux-x86_64 }
          - { runner: ubuntu-22.04-arm, platform: linux-aarch64 }
          - { runner: macos-latest, platform: macos-aarch64 }
          - { runner: windows-latest, platform: windows-x86_64, suffix: .exe }
    runs-on: ${{ matrix.runner }}
    env:
      BINARY: target/release/kaligono${{ matrix.suffix }}
      FOLDER: kaligono-${{ matrix.platform }}
      PLATFORM: ${{ matrix.platform }}
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install stable --profile minimal && rustup default stable
      - run: cargo test --locked
      - run: cargo build --locked --release --package kaligono
      - name: Package
        run: |
          mkdir "$FOLDER" "$FOLDER/completions" out
          cp "$BINARY" README.md CHANGELOG.md LICENSE "$FOLDER"
          cp -r docs "$FOLDER"
          "$BINARY" manual "$FOLDER/man1"
          for shell in bash zsh fish powershell; do "$BINARY" completions "$shell" >"$FOLDER/completions/$shell"; done
          tar -czf "out/$FOLDER.tar.gz" "$FOLDER"
          "$BINARY" bench | tail -n 1 | cut -d ' ' -f 1 >"out/$PLATFORM.nodes"
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.platform }}
          path: out

  publish:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - name: Check that every platform searches the same nodes
        run: test "$(sort -u ./*.nodes | wc -l)" -eq 1
      - run: gh release create "$GITHUB_REF_NAME" ./*.tar.gz --draft --repo "$GITHUB_REPOSITORY" --notes "See CHANGELOG.md."
        env:
          GH_TOKEN: ${{ github.token }}
