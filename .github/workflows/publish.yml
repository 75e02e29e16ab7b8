# A tag such as v0.2.0 publishes the site on GitHub Pages, and the downloads as a release.
# In the repository's settings, make "GitHub Actions" the source of Pages, and let the
# github-pages environment deploy from those tags.
name: Publish

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  site:
    runs-on: ubuntu-24.04
    permissions:
      contents: read
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - run: sudo apt-get update && sudo apt-get install -y clang lld
      - run: pip install -e .
      - run: python -m games web --build dist/site
      - uses: actions/upload-pages-artifact@v3
        with:
          path: dist/site
      - id: deploy
        uses: actions/deploy-pages@v4

  download:
    strategy:
      fail-fast: false
      matrix:
        # A Linux download needs the C library that it was made with, or a newer one.
        system: [ubuntu-22.04, windows-latest, macos-latest]
    runs-on: ${{ matrix.system }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - run: pip install -e ".[download]"
      - run: python -m download
      - name: Play a hole with the download
        shell: bash
        run: dist/quantum-games/quantum-games -m games.picoputt replay --check assets/levels/01-first-putt.json
      - uses: actions/upload-artifact@v4
        with:
          name: download-${{ matrix.system }}
          path: dist/quantum-games-*
          if-no-files-found: error

  release:
    needs: download
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          pattern: download-*
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" quantum-games-* --repo "$GITHUB_REPOSITORY" --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
