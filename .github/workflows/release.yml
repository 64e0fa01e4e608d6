# A tag such as v1.2.0 makes a draft release. A run by hand only builds the packages.
name: Release

on:
  push:
    tags: ["v[0-9]*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  packages:
    strategy:
      fail-fast: false
      matrix:
        # The oldest Linux on offer, since the editor needs a C library as new as the one that built it.
        os: [ubuntu-22.04, macos-14]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0 # the version comes from the tags
          persist-credentials: false
      - uses: actions/setup-go@v5
        with:
          go-version-file: go.mod
      - run: make dist
      - name: Export a game with the package
        run: |
          cd "$RUNNER_TEMP"
          if [ "$RUNNER_OS" = macOS ]; then
            unzip -q "$GITHUB_WORKSPACE"/dist/*-macos.zip
            towersmith=$(echo "$PWD"/towersmith-*/Towersmith.app/Contents/MacOS/towersmith)
          else
            sudo apt-get install -y "$GITHUB_WORKSPACE"/dist/*.deb
            towersmith=/usr/bin/towersmith
          fi
          "$towersmith" --version
          "$towersmith" new sample
          "$towersmith" export sample --target web -o web
          for platform in windows macos linux; do
            "$towersmith" export sample --target desktop --platform "$platform" -o "$platform"
          done
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.os }}
          path: dist/*
          if-no-files-found: error

  windows:
    name: Export a game with the package for Windows
    needs: packages
    runs-on: windows-latest
    steps:
      - uses: actions/download-artifact@v4
        with:
          name: ubuntu-22.04
      - shell: bash
        run: |
          unzip -q ./*-windows-amd64.zip -d unpacked
          towersmith=$(echo unpacked/*/towersmith.exe)
          "$towersmith" --version
          "$towersmith" new sample
          "$towersmith" export sample --target desktop -o game

  release:
    if: github.ref_type == 'tag'
    needs: [packages, windows]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          sha256sum towersmith* >SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --draft --generate-notes --verify-tag towersmith* SHA256SUMS
