name: Release

on:
  release:
    types: [published]

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  test:
    uses: ./.github/workflows/test.yml

  # Neutralino has no build for Windows on ARM, which runs the x64 file.
  executable:
    needs: test
    strategy:
      matrix:
        os: [windows-2025, ubuntu-24.04, ubuntu-24.04-arm, macos-15, macos-15-intel]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    env:
      SIGN_WINDOWS: ${{ secrets.WINDOWS_CERTIFICATE != '' }}
      SIGN_MACOS: ${{ secrets.MACOS_CERTIFICATE != '' }}
      NOTARISE: ${{ secrets.MACOS_CERTIFICATE != '' && secrets.APPLE_APP_PASSWORD != '' }}
    steps:
      - uses: actions/checkout@v4
      - uses: denoland/setup-deno@v2
        with:
          deno-version-file: .dvmrc

      - name: Take up the macOS certificate
        if: runner.os == 'macOS' && env.SIGN_MACOS == 'true'
        env:
          CERTIFICATE: ${{ secrets.MACOS_CERTIFICATE }}
          PASSWORD: ${{ secrets.MACOS_CERTIFICATE_PASSWORD }}
        run: |
          keychain="$RUNNER_TEMP/signing.keychain-db"
          key="$(uuidgen)"
          base64 --decode <<<"$CERTIFICATE" >"$RUNNER_TEMP/certificate.p12"
          security create-keychain -p "$key" "$keychain"
          security set-keychain-settings -t 3600 "$keychain"
          security unlock-keychain -p "$key" "$keychain"
          security import "$RUNNER_TEMP/certificate.p12" -k "$keychain" -P "$PASSWORD" -T /usr/bin/codesign
          security set-key-partition-list -S apple-tool:,apple: -k "$key" "$keychain" >/dev/null
          security list-keychains -d user -s "$keychain" login.keychain-db
          rm "$RUNNER_TEMP/certificate.p12"
          echo "MACOS_SIGN_IDENTITY=Developer ID Application" >>"$GITHUB_ENV"

      - name: Build
        run: deno task package | tee -a "$GITHUB_STEP_SUMMARY"

      - name: Sign for Windows
        if: runner.os == 'Windows' && env.SIGN_WINDOWS == 'true'
        shell: pwsh
        env:
          CERTIFICATE: ${{ secrets.WINDOWS_CERTIFICATE }}
          PASSWORD: ${{ secrets.WINDOWS_CERTIFICATE_PASSWORD }}
        run: |
          $pfx = "$env:RUNNER_TEMP\certificate.pfx"
          [IO.File]::WriteAllBytes($pfx, [Convert]::FromBase64String($env:CERTIFICATE))
          $signtool = Get-Item "${env:ProgramFiles(x86)}\Windows Kits\10\bin\*\x64\signtool.exe" | Select-Object -Last 1
          & $signtool sign /f $pfx /p $env:PASSWORD /fd SHA256 /tr http://timestamp.digicert.com /td SHA256 release\pullcept.exe
          Remove-Item $pfx

      - name: Notarise
        if: runner.os == 'macOS' && env.NOTARISE == 'true'
        env:
          APPLE_ID: ${{ secrets.APPLE_ID }}
          TEAM: ${{ secrets.APPLE_TEAM_ID }}
          PASSWORD: ${{ secrets.APPLE_APP_PASSWORD }}
        run: |
          codesign --sign "$MACOS_SIGN_IDENTITY" --timestamp release/*.dmg
          xcrun notarytool submit release/*.dmg --apple-id "$APPLE_ID" --team-id "$TEAM" --password "$PASSWORD" --wait
          xcrun stapler staple release/*.dmg

      - name: Run doctor with the built file, away from the checkout
        run: |
          mkdir "$RUNNER_TEMP/empty"
          cd "$RUNNER_TEMP/empty"
          if [ "$RUNNER_OS" = macOS ]; then
            hdiutil attach -mountpoint "$RUNNER_TEMP/image" "$GITHUB_WORKSPACE"/release/*.dmg
            "$RUNNER_TEMP/image/Pullcept.app/Contents/MacOS/pullcept" doctor
          else
            built=("$GITHUB_WORKSPACE"/release/pullcept*)
            cp "${built[0]}" .
            "./$(basename "${built[0]}")" doctor
          fi

      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.os }}
          path: release/
          if-no-files-found: error

  npm:
    needs: test
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
      - uses: denoland/setup-deno@v2
        with:
          deno-version-file: .dvmrc
      - name: Pack, with the shells of all systems
        run: |
          deno eval 'await (await import("./scripts/package/shell.ts")).ensureShell()'
          mkdir release
          npm pack --pack-destination release
      - name: Run doctor with the packed file, away from the checkout
        run: |
          cd "$RUNNER_TEMP"
          npm install --global --prefix prefix "$GITHUB_WORKSPACE"/release/*.tgz
          prefix/bin/pullcept doctor
      - uses: actions/upload-artifact@v4
        with:
          name: npm
          path: release/
          if-no-files-found: error

  attach:
    needs: [executable, npm]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
          TAG: ${{ github.event.release.tag_name }}
        run: |
          sha256sum -- * >"$RUNNER_TEMP/SHA256SUMS"
          gh release upload --clobber "$TAG" ./* "$RUNNER_TEMP/SHA256SUMS"
