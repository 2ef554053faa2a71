"""Fails if a page links to a file or a heading of this repository that does not exist."""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

TOP = Path(__file__).resolve().parents[2]
PAGES = ["*.md", "docs/*.md", "examples/*/*.md", "packaging/*.md", "bench/*.md"]


def prose(page: Path) -> str:
    return re.sub(r"^```.*?^```$", "", page.read_text(), flags=re.MULTILINE | re.DOTALL)


def anchors(page: Path) -> set[str]:
    """As GitHub makes them."""
    headings = re.findall(r"^#+ (.*)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", it.lower()).replace(" ", "-") for it in headings}


def broken_links(page: Path) -> Iterator[str]:
    for link in re.findall(r"\]\((?!\w+:)([^)\s]+)\)", prose(page)):
        path, _, anchor = link.partition("#")
        target = page.parent / path if path else page
        if not target.exists() or (anchor and anchor not in anchors(target)):
            yield f"{page.relative_to(TOP)} has a broken link: {link}"


if __name__ == "__main__":
    pages = [page for pattern in PAGES for page in sorted(TOP.glob(pattern))]
    sys.exit("\n".join(it for page in pages for it in broken_links(page)) or 0)
