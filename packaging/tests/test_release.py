"""What the packages hold, and how they are published."""

import os
import subprocess
import tarfile
import zipfile
from pathlib import Path

import yaml

SOURCE = Path(os.environ["PLAYMONEY_SOURCE"])

# Stands in for npm and its registry. It publishes one package, and then fails until told not to.
NPM = """#!/bin/sh
case $1 in
view) grep -Fx "./$(echo "$2" | tr @ -).tgz" "$REGISTRY" ;;
publish) [ -s "$REGISTRY" ] && [ -n "$FAILS" ] && exit 1; echo "$2" >>"$REGISTRY" ;;
esac
"""


def test_every_package_holds_both_licences() -> None:
    packages = [it for it in Path("dist").iterdir() if it.suffix != ".sha256"]
    assert len(packages) == 4
    for package in packages:
        if package.suffix == ".whl":
            with zipfile.ZipFile(package) as files:
                names = files.namelist()
        else:
            with tarfile.open(package) as files:
                names = files.getnames()
        assert {"LICENSE-APACHE", "LICENSE-MIT"} <= {Path(it).name for it in names}, package


def test_publishing_to_npm_goes_on_from_where_it_failed(tmp_path: Path) -> None:
    (npm := tmp_path / "npm").write_text(NPM)
    npm.chmod(0o755)
    (registry := tmp_path / "registry").touch()
    variables = {"PATH": f"{tmp_path}:{os.environ['PATH']}", "REGISTRY": str(registry)}
    command = [SOURCE / "packaging/publish-npm", "dist"]
    ends = [subprocess.call(command, env={**variables, "FAILS": it}) for it in ("yes", "", "")]
    assert ends == [1, 0, 0]
    launcher, binary = sorted(f"./{it.name}" for it in Path("dist").glob("*.tgz"))
    assert registry.read_text().split() == [binary, launcher]


def test_only_a_pushed_tag_gives_a_job_the_right_to_publish_and_none_has_a_secret() -> None:
    text = (SOURCE / ".github/workflows/release.yml").read_text()
    jobs = yaml.safe_load(text)["jobs"].values()
    conditions = {it.get("if") for it in jobs if "write" in it.get("permissions", {}).values()}
    assert conditions == {"github.event_name == 'push'"}
    assert "secrets." not in text
