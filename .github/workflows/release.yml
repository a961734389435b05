# Builds the binaries, the wheels and the VS Code extension, with checksums. It publishes nothing: the files are
# artifacts of the run.
name: release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          # A static binary runs on any Linux, so its wheel is tagged for both C libraries.
          - { target: x86_64-unknown-linux-musl, runner: ubuntu-24.04, tags: manylinux2014 musllinux_1_1 }
          - { target: aarch64-unknown-linux-musl, runner: ubuntu-24.04-arm, tags: manylinux2014 musllinux_1_1 }
          - { target: x86_64-apple-darwin, runner: macos-15-intel }
          - { target: aarch64-apple-darwin, runner: macos-15 }
          - { target: x86_64-pc-windows-msvc, runner: windows-2025, ending: .exe }
    runs-on: ${{ matrix.runner }}
    env:
      TARGET: ${{ matrix.target }}
      TAGS: ${{ matrix.tags }}
      BINARY: target/${{ matrix.target }}/release/tfmod${{ matrix.ending }}
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - name: Install the tools
        run: |
          rustup toolchain install 1.95 --profile minimal --target "$TARGET"
          rustup default 1.95
          pip install --constraint scripts/requirements.txt maturin uv
      - name: Install a C compiler for musl, which the allocator needs
        if: runner.os == 'Linux'
        run: |
          sudo apt-get update -q
          sudo apt-get install -q -y musl-tools
          echo "CC_${TARGET//-/_}=musl-gcc" >>"$GITHUB_ENV"
      - name: Build the wheel, and the binary in it
        run: |
          # shellcheck disable=SC2086 # Each tag is an argument.
          maturin build --release --target "$TARGET" --out dist ${TAGS:+--compatibility $TAGS}
          [ "$(wc -c <"$BINARY")" -lt 20000000 ]
      - name: Check that the binary is static
        if: runner.os == 'Linux'
        run: file "$BINARY" | grep -E 'statically linked|static-pie linked'
      - name: Install the wheel, and run the main job
        run: |
          UV_TOOL_BIN_DIR=$RUNNER_TEMP/bin uv tool install --no-index dist/*.whl
          cp -R examples/shop "$RUNNER_TEMP/shop"
          cd "$RUNNER_TEMP/shop"
          ../bin/tfmod apply --codemod azurerm-v4
          grep -q 'sku  *= "Basic"' modules/gateway/main.tf
      - name: Pack the binary
        run: |
          if [ "$RUNNER_OS" = Windows ]; then
            7z a "dist/tfmod-$TARGET.zip" "./$BINARY"
          else
            tar -czf "dist/tfmod-$TARGET.tar.gz" -C "$(dirname "$BINARY")" tfmod
          fi
      - uses: actions/upload-artifact@v4
        with:
          name: part-${{ matrix.target }}
          path: dist/
          if-no-files-found: error

  extension:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-node@v4
        with:
          node-version: 20
      - run: npm ci && npm run check && npm run package
        working-directory: editors/vscode
      - uses: actions/upload-artifact@v4
        with:
          name: part-vscode
          path: editors/vscode/tfmod.vsix
          if-no-files-found: error

  checksums:
    needs: [build, extension]
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/download-artifact@v5
        with:
          pattern: part-*
          merge-multiple: true
          path: dist
      - run: sha256sum tfmod* >SHA256SUMS
        working-directory: dist
      - uses: actions/upload-artifact@v4
        with:
          name: tfmod
          path: dist/
