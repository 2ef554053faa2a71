"""repack.py WHEEL DIR: copies the wheel, and packs its binary for npm and as a plain archive."""

import hashlib
import json
import os
import shutil
import subprocess
import sys
import tempfile
import zipfile
from email import message_from_bytes
from pathlib import Path

HERE = Path(__file__).resolve().parent
LICENCES = [HERE.parent / "LICENSE-APACHE", HERE.parent / "LICENSE-MIT"]

# As Node names them. The release workflow builds each.
PLATFORMS = ["linux-x64", "linux-arm64", "darwin-x64", "darwin-arm64", "win32-x64"]


def platform_of(wheel: Path) -> str:
    tag = wheel.stem.rsplit("-", 1)[1]
    system = "linux" if "linux" in tag else "darwin" if "macosx" in tag else "win32"
    machine = "arm64" if tag.endswith(("aarch64", "arm64")) else "x64"
    if not tag.endswith("64") or f"{system}-{machine}" not in PLATFORMS:
        raise SystemExit(f"there is no npm package for {tag}")
    return f"{system}-{machine}"


def folder_of(parent: Path, name: str, files: list[Path]) -> Path:
    (folder := parent / name).mkdir()
    for file in [*files, *LICENCES]:
        shutil.copy(file, folder)
    return folder


def npm_pack(folder: Path, manifest: dict[str, object], out: Path) -> None:
    (folder / "package.json").write_text(json.dumps(manifest, indent=2))
    command = [shutil.which("npm") or "npm", "pack", "--silent", "--pack-destination", str(out)]
    subprocess.run(command, cwd=folder, check=True, stdout=subprocess.DEVNULL)


def repack(wheel: Path, out: Path, scratch: Path) -> None:
    shutil.copy(wheel, out)
    with zipfile.ZipFile(wheel) as files:
        [member] = [it for it in files.namelist() if ".data/scripts/" in it]
        binary = Path(files.extract(member, scratch))
        [metadata] = [files.read(it) for it in files.namelist() if it.endswith("/METADATA")]
    binary.chmod(0o755)
    about, platform = message_from_bytes(metadata), platform_of(wheel)
    version = about["Version"]
    shared: dict[str, object] = {"version": version, "description": about["Summary"]}
    shared["license"] = "MIT OR Apache-2.0"
    # Trusted publishing refuses a package that does not name the repository that built it.
    if repository := os.environ.get("GITHUB_REPOSITORY"):
        url = f"git+{os.environ['GITHUB_SERVER_URL']}/{repository}.git"
        shared["repository"] = {"type": "git", "url": url}

    system, machine = platform.split("-")
    manifest = {"name": f"playmoney-{platform}", **shared, "os": [system], "cpu": [machine]}
    manifest |= {"libc": ["glibc"]} if system == "linux" else {}
    npm_pack(folder_of(scratch, "platform", [binary]), manifest, out)

    launcher = folder_of(scratch, "launcher", [HERE / "README.md"])
    shutil.copytree(HERE / "npm/dist", launcher / "dist")
    manifest = json.loads((HERE / "npm/package.json").read_text()) | shared
    del manifest["private"], manifest["devDependencies"]
    manifest["optionalDependencies"] = {f"playmoney-{it}": version for it in PLATFORMS}
    npm_pack(launcher, manifest, out)

    name, kind = f"playmoney-{version}-{platform}", "zip" if system == "win32" else "gztar"
    folder_of(scratch, name, [binary])
    archive = Path(shutil.make_archive(str(out / name), kind, scratch, name))
    digest = hashlib.sha256(archive.read_bytes()).hexdigest()
    Path(f"{archive}.sha256").write_bytes(f"{digest}  {archive.name}\n".encode())


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        repack(Path(sys.argv[1]), Path(sys.argv[2]), Path(scratch))
