# Tests and builds the addon on each platform, and zips the libraries together.
# A tag that matches the version, such as v0.1.0, gets a release with the zip attached.
name: Package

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
  cancel-in-progress: ${{ github.event_name == 'pull_request' }}

defaults:
  run:
    shell: bash

jobs:
  desktop:
    name: ${{ matrix.platform }}
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 90
    strategy:
      fail-fast: false
      matrix:
        include:
          - { platform: linux.x86_64, runner: ubuntu-24.04 }
          - { platform: linux.arm64, runner: ubuntu-24.04-arm }
          - { platform: windows.x86_64, runner: windows-2025 }
          - { platform: macos.arm64, runner: macos-15 }
          - { platform: macos.x86_64, runner: macos-15-intel }
    steps:
      - uses: actions/checkout@v5
      - uses: dtolnay/rust-toolchain@1.95.0
        with:
          components: clippy, rustfmt
      - uses: Swatinem/rust-cache@v2
      - run: cargo xtask test
      - name: Build against an old glibc
        if: runner.os == 'Linux'
        run: cargo xtask package --platform ${{ matrix.platform }}
      - name: Build with the system's linker
        if: runner.os != 'Linux'
        run: cargo xtask package
      - run: cargo xtask test-package target/package/*.zip
      - uses: actions/upload-artifact@v6
        with:
          name: desktop-${{ matrix.platform }}
          path: target/package/*.zip
          if-no-files-found: error

  android:
    name: android.${{ matrix.architecture }}
    runs-on: ubuntu-24.04
    timeout-minutes: 45
    strategy:
      matrix:
        include:
          - { architecture: arm64, target: aarch64-linux-android }
          - { architecture: x86_64, target: x86_64-linux-android }
    env:
      TARGET: ${{ matrix.target }}
      LIBRARY: libdungeon_generator.android.${{ matrix.architecture }}.so
      # Android 15 devices may have 16 KB pages.
      RUSTFLAGS: -C link-arg=-Wl,-z,max-page-size=16384
    steps:
      - uses: actions/checkout@v5
      - uses: dtolnay/rust-toolchain@1.95.0
        with:
          targets: ${{ matrix.target }}
      - uses: Swatinem/rust-cache@v2
        with:
          key: ${{ matrix.target }}
      - name: Build for Android 5.0, the oldest that Godot 4.4 supports
        run: |
          linker="$ANDROID_NDK_HOME/toolchains/llvm/prebuilt/linux-x86_64/bin/${TARGET}21-clang"
          cargo build --release --package dungeon_generator --target "$TARGET" \
            --config "target.$TARGET.linker='$linker'"
          cp "target/$TARGET/release/libdungeon_generator.so" "$LIBRARY"
      - uses: actions/upload-artifact@v6
        with:
          name: android-${{ matrix.architecture }}
          path: ${{ env.LIBRARY }}
          if-no-files-found: error

  zip:
    needs: [desktop, android]
    runs-on: ubuntu-24.04
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v5
      - uses: dtolnay/rust-toolchain@1.95.0
      - uses: actions/download-artifact@v7
        with:
          pattern: desktop-*
          path: desktop
      - uses: actions/download-artifact@v7
        with:
          pattern: android-*
          path: libraries
          merge-multiple: true
      - name: Take each desktop library out of the zip that was tested
        run: for zip in desktop/*/*.zip; do unzip -j "$zip" '*/bin/*' -d libraries; done
      - run: cargo xtask package --libraries libraries
      - uses: actions/upload-artifact@v6
        with:
          name: addon
          path: target/package/*.zip
          if-no-files-found: error

  export:
    name: Export with Godot ${{ matrix.godot }} on ${{ matrix.architecture }}
    needs: zip
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 30
    strategy:
      fail-fast: false
      matrix:
        include:
          - { godot: 4.4.1, architecture: x86_64, runner: ubuntu-24.04 }
          - { godot: 4.6.3, architecture: x86_64, runner: ubuntu-24.04 }
          - { godot: 4.6.3, architecture: arm64, runner: ubuntu-24.04-arm }
    steps:
      - uses: actions/checkout@v5
      - uses: dtolnay/rust-toolchain@1.95.0
      - uses: actions/download-artifact@v7
        with:
          name: addon
          path: addon
      - name: Fetch Godot and its export templates
        working-directory: ${{ runner.temp }}
        env:
          GH_TOKEN: ${{ github.token }}
          VERSION: ${{ matrix.godot }}-stable
          ARCHITECTURE: ${{ matrix.architecture }}
        run: |
          editor="Godot_v${VERSION}_linux.$ARCHITECTURE"
          templates="Godot_v${VERSION}_export_templates.tpz"
          gh release download "$VERSION" --repo godotengine/godot \
            --pattern "$editor.zip" --pattern "$templates"
          unzip "$editor.zip"
          unzip "$templates" "templates/linux_*.$ARCHITECTURE"
          printf '%s\n' "GODOT=$PWD/$editor" "GODOT_TEMPLATES=$PWD/templates" >>"$GITHUB_ENV"
      - run: cargo xtask test-package addon/*.zip

  release:
    if: github.ref_type == 'tag'
    needs: export
    runs-on: ubuntu-24.04
    timeout-minutes: 10
    permissions:
      contents: write
    env:
      GH_TOKEN: ${{ github.token }}
      GH_REPO: ${{ github.repository }}
      TAG: ${{ github.ref_name }}
    steps:
      - uses: actions/download-artifact@v7
        with:
          name: addon
      - name: Attach the zip to the tag's release
        run: |
          zip="dungeon_generator-${TAG#v}.zip"
          if [[ ! -f $zip ]]; then
            echo "::error::The tag $TAG does not match the version in Cargo.toml."
            exit 1
          fi
          gh release view "$TAG" >/dev/null || gh release create "$TAG" --verify-tag --generate-notes
          gh release upload "$TAG" "$zip" --clobber
