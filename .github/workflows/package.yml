# Tests and builds the addon on each platform, and zips the libraries together.
# A tag that matches the version, such as v0.1.0, gets a release with the zip attached.
# A push to main publishes the sample on GitHub Pages.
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
          name: zip-${{ matrix.platform }}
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
          name: mobile-android-${{ matrix.architecture }}
          path: ${{ env.LIBRARY }}
          if-no-files-found: error

  ios:
    runs-on: macos-15
    timeout-minutes: 45
    env:
      LIBRARY: libdungeon_generator.ios.arm64.dylib
      # The oldest that Godot 4.4 supports.
      IPHONEOS_DEPLOYMENT_TARGET: "12.0"
    steps:
      - uses: actions/checkout@v5
      - uses: dtolnay/rust-toolchain@1.95.0
        with:
          targets: aarch64-apple-ios
      - uses: Swatinem/rust-cache@v2
      - name: Build the library, which Godot's export turns into a framework
        run: |
          cargo build --release --package dungeon_generator --target aarch64-apple-ios
          cp target/aarch64-apple-ios/release/libdungeon_generator.dylib "$LIBRARY"
      - uses: actions/upload-artifact@v6
        with:
          name: mobile-ios
          path: ${{ env.LIBRARY }}
          if-no-files-found: error

  web:
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
      - uses: dtolnay/rust-toolchain@1.95.0
      - uses: Swatinem/rust-cache@v2
      - uses: mamba-org/setup-micromamba@v3
      - run: cargo xtask fingerprints --platform web.wasm32
      - run: cargo xtask package --platform web.wasm32
      - uses: actions/upload-artifact@v6
        with:
          name: zip-web.wasm32
          path: target/package/*.zip
          if-no-files-found: error

  zip:
    needs: [desktop, android, ios, web]
    runs-on: ubuntu-24.04
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v5
      - uses: dtolnay/rust-toolchain@1.95.0
      - uses: actions/download-artifact@v7
        with:
          pattern: zip-*
          path: zips
      - uses: actions/download-artifact@v7
        with:
          pattern: mobile-*
          path: libraries
          merge-multiple: true
      - name: Take the other libraries out of their zips
        run: for zip in zips/*/*.zip; do unzip -j "$zip" '*/bin/*' -d libraries; done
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

  browser:
    name: Play in Chrome
    needs: zip
    runs-on: ubuntu-24.04
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
      - uses: dtolnay/rust-toolchain@1.95.0
      - uses: actions/download-artifact@v7
        with:
          name: addon
          path: addon
      - name: Fetch Godot and its web template
        working-directory: ${{ runner.temp }}
        env:
          GH_TOKEN: ${{ github.token }}
          VERSION: 4.6.3-stable
        run: |
          editor="Godot_v${VERSION}_linux.x86_64"
          templates="Godot_v${VERSION}_export_templates.tpz"
          gh release download "$VERSION" --repo godotengine/godot \
            --pattern "$editor.zip" --pattern "$templates"
          unzip "$editor.zip"
          unzip "$templates" "templates/web_dlink_nothreads_*"
          printf '%s\n' "GODOT=$PWD/$editor" "GODOT_TEMPLATES=$PWD/templates" >>"$GITHUB_ENV"
      - run: cargo xtask test-package --platform web.wasm32 addon/*.zip
        env:
          CHROMIUM: google-chrome
      - uses: actions/upload-artifact@v6
        if: ${{ !cancelled() }}
        with:
          name: web-screenshots
          path: target/web/screenshots
      - uses: actions/upload-pages-artifact@v5
        with:
          path: target/web/sample

  pages:
    if: github.event_name == 'push' && github.ref == 'refs/heads/main'
    needs: browser
    runs-on: ubuntu-24.04
    timeout-minutes: 10
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - id: deploy
        uses: actions/deploy-pages@v5

  release:
    if: github.ref_type == 'tag'
    needs: [export, browser]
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
