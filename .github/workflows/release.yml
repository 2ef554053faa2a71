name: Release

# Pushing a tag such as v0.3.0 publishes. A run by hand only builds and smoke-tests, on a tag too.
# Each job that publishes skips what is already there, so a run that failed can be repeated.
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
  packages:
    strategy:
      fail-fast: false
      matrix:
        include:
          # A binary needs the glibc that it was built on, so Linux builds in an image with an old one.
          - os: ubuntu-24.04
            container: quay.io/pypa/manylinux_2_28_x86_64
          - os: ubuntu-24.04-arm
            container: quay.io/pypa/manylinux_2_28_aarch64
          - os: macos-26-intel
          - os: macos-26
          - os: windows-2025
    runs-on: ${{ matrix.os }}
    container: ${{ matrix.container }}
    steps:
      - uses: actions/checkout@v6
      - name: Use the image's Python, and install rustup
        if: matrix.container
        run: |
          curl --proto '=https' --silent --show-error --fail https://sh.rustup.rs | sh -s -- -y --default-toolchain none
          printf '%s\n' /opt/python/cp312-cp312/bin "$HOME/.cargo/bin" >>"$GITHUB_PATH"
      - uses: actions/setup-python@v6
        if: ${{ !matrix.container }}
        with:
          python-version: "3.12"
      - uses: actions/setup-node@v6
        with:
          node-version: 24
      - run: rustup toolchain install 1.95 --profile minimal && rustup default 1.95
      - run: packaging/build dist
      - name: The tag names this version
        if: github.ref_type == 'tag'
        run: test -f "dist/playmoney-${GITHUB_REF_NAME#v}.tgz"
      - run: packaging/smoke-test dist "$(mktemp -d)"
      - uses: actions/upload-artifact@v7
        with:
          name: packages-${{ matrix.os }}
          path: dist
          overwrite: true

  image:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v6
      - run: docker build --tag playmoney .
      - name: It is healthy on another port, and stops in time
        run: |
          docker run --detach --name playmoney --env PLAYMONEY_LISTEN=0.0.0.0:8080 playmoney
          docker exec playmoney playmoney health --wait 10
          docker stop playmoney
          test "$(docker wait playmoney)" = 0
          docker save --output image.tar playmoney
      - uses: actions/upload-artifact@v7
        with:
          name: image
          path: image.tar
          overwrite: true

  # Every platform packs the same npm launcher, and this keeps one.
  gather:
    needs: [packages, image]
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/download-artifact@v8
        with:
          pattern: packages-*
          path: platforms
      - run: mkdir dist && find platforms -type f -exec cp {} dist \;
      - uses: actions/upload-artifact@v7
        with:
          name: dist
          path: dist
          overwrite: true

  publish-pypi:
    if: github.event_name == 'push'
    needs: gather
    runs-on: ubuntu-24.04
    environment: release
    permissions:
      id-token: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          name: dist
          path: dist
      - run: mkdir wheels && cp dist/*.whl wheels
      - uses: pypa/gh-action-pypi-publish@release/v1
        with:
          packages-dir: wheels
          skip-existing: true

  publish-npm:
    if: github.event_name == 'push'
    needs: gather
    runs-on: ubuntu-24.04
    environment: release
    permissions:
      contents: read
      id-token: write
    steps:
      - uses: actions/checkout@v6
      # Trusted publishing needs npm 11.5.1 or later, which comes with Node 24.
      - uses: actions/setup-node@v6
        with:
          node-version: 24
      - uses: actions/download-artifact@v8
        with:
          name: dist
          path: dist
      - run: packaging/publish-npm dist

  publish-image:
    if: github.event_name == 'push'
    needs: gather
    runs-on: ubuntu-24.04
    environment: release
    permissions:
      packages: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          name: image
      - env:
          GH_TOKEN: ${{ github.token }}
        run: |
          image="ghcr.io/${GITHUB_REPOSITORY,,}:${GITHUB_REF_NAME#v}"
          docker login ghcr.io --username "$GITHUB_ACTOR" --password-stdin <<<"$GH_TOKEN"
          if ! docker manifest inspect "$image" >/dev/null; then
            docker load --input image.tar
            docker tag playmoney "$image"
            docker push "$image"
          fi

  publish-release:
    if: github.event_name == 'push'
    needs: [publish-pypi, publish-npm, publish-image]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          name: dist
          path: dist
      # It stays a draft until it has every file.
      - env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          tag=$GITHUB_REF_NAME
          gh release view "$tag" >/dev/null || gh release create "$tag" --draft --verify-tag --generate-notes
          if [ "$(gh release view "$tag" --json isDraft --jq .isDraft)" = true ]; then
            gh release upload "$tag" dist/* --clobber
            gh release edit "$tag" --draft=false
          fi
