name: Release

# A tag such as v0.2.0 publishes. A run by hand only builds and smoke-tests.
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
        # The oldest Ubuntu, since a binary needs the glibc that it was built on.
        os: [ubuntu-22.04, ubuntu-22.04-arm, macos-15-intel, macos-15, windows-2025]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - uses: actions/setup-node@v4
        with:
          node-version: 20
      - run: rustup toolchain install 1.95 --profile minimal && rustup default 1.95
      - run: packaging/build dist
      - name: The tag names this version
        if: github.ref_type == 'tag'
        run: test -f "dist/playmoney-${GITHUB_REF_NAME#v}.tgz"
      - run: packaging/smoke-test dist "$(mktemp -d)"
      - uses: actions/upload-artifact@v4
        with:
          name: packages-${{ matrix.os }}
          path: dist

  image:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
      - run: docker build --tag playmoney .
      - name: It is healthy on another port, and stops in time
        run: |
          docker run --detach --name playmoney --env PLAYMONEY_LISTEN=0.0.0.0:8080 playmoney
          docker exec playmoney playmoney health --wait 10
          docker stop playmoney
          test "$(docker wait playmoney)" = 0
          docker save --output image.tar playmoney
      - uses: actions/upload-artifact@v4
        with:
          name: image
          path: image.tar

  publish:
    if: github.ref_type == 'tag'
    needs: [packages, image]
    runs-on: ubuntu-24.04
    environment: release
    permissions:
      contents: write
      id-token: write
      packages: write
    env:
      GH_TOKEN: ${{ github.token }}
    steps:
      - uses: actions/download-artifact@v4
        with:
          path: artifacts
      - name: Gather one of each file
        run: |
          mkdir dist wheels
          find artifacts/packages-* -type f -exec cp {} dist \;
          cp dist/*.whl wheels
      - uses: pypa/gh-action-pypi-publish@release/v1
        with:
          packages-dir: wheels
      - name: Publish to npm, the binaries first
        env:
          NPM_TOKEN: ${{ secrets.NPM_TOKEN }}
        run: |
          registry=$(npm config get registry)
          npm config set "${registry#https:}:_authToken" "$NPM_TOKEN"
          for tarball in ./dist/playmoney-[a-z]*.tgz ./dist/playmoney-[0-9]*.tgz; do
            npm publish "$tarball"
          done
      - name: Publish the image
        run: |
          image="ghcr.io/${GITHUB_REPOSITORY,,}:${GITHUB_REF_NAME#v}"
          docker load --input artifacts/image/image.tar
          docker login ghcr.io --username "$GITHUB_ACTOR" --password-stdin <<<"$GH_TOKEN"
          docker tag playmoney "$image"
          docker push "$image"
      - run: gh release create "$GITHUB_REF_NAME" dist/* --repo "$GITHUB_REPOSITORY" --generate-notes
