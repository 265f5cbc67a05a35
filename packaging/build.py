"""Builds `judge` as one static binary, and a wheel that holds it, in `target/dist/`.

It needs Rust, `build-essential` and Python 3.11. The wheel needs none of them, and installs with
`pipx install`, `uv tool install` or `pip install`. Nothing is published.
"""

import argparse
import base64
import hashlib
import json
import platform
import shutil
import stat
import subprocess
import sys
import tomllib
import zipfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent


def static_binary(profile: str) -> Path:
    """Only the last link differs from a plain build, so the two share their dependencies."""
    command = ["cargo", "rustc", "--locked", "--profile", profile, "--bin", "judge"]
    command += ["--message-format=json-render-diagnostics", "--", "-Ctarget-feature=+crt-static"]
    built = subprocess.run(command, cwd=ROOT, stdout=subprocess.PIPE, text=True, check=False)
    if built.returncode != 0:
        sys.exit(built.returncode)
    messages = map(json.loads, built.stdout.splitlines())
    binary = Path(next(each["executable"] for each in messages if each.get("executable")))
    if b"(NEEDED)" in subprocess.check_output(["readelf", "--dynamic", binary]):
        sys.exit(f"{binary} needs shared libraries, so it would not run on every Linux")
    return binary


def record(path: str, content: bytes) -> str:
    digest = base64.urlsafe_b64encode(hashlib.sha256(content).digest()).decode().rstrip("=")
    return f"{path},sha256={digest},{len(content)}\n"


def wheel(binary: Path, folder: Path) -> Path:
    package = tomllib.loads((ROOT / "Cargo.toml").read_text())["package"]
    stem = f"{package['name']}-{package['version']}"
    # A static binary runs with either C library.
    systems = [f"{system}_{platform.machine()}" for system in ("manylinux_2_17", "musllinux_1_1")]
    licences = sorted(ROOT.glob("LICENSE-*"))
    metadata = [
        "Metadata-Version: 2.4",
        f"Name: {package['name']}",
        f"Version: {package['version']}",
        f"Summary: {package['description']}",
        f"License-Expression: {package['license']}",
        *(f"License-File: {licence.name}" for licence in licences),
    ]
    layout = ["Wheel-Version: 1.0", "Generator: packaging/build.py", "Root-Is-Purelib: false"]
    layout += [f"Tag: py3-none-{system}" for system in systems]

    script, info = f"{stem}.data/scripts/judge", f"{stem}.dist-info"
    files = {script: binary.read_bytes()}
    files |= {f"{info}/licenses/{licence.name}": licence.read_bytes() for licence in licences}
    for name, lines in (("METADATA", metadata), ("WHEEL", layout)):
        files[f"{info}/{name}"] = "".join(f"{line}\n" for line in lines).encode()
    records = "".join(record(path, content) for path, content in files.items())
    files[f"{info}/RECORD"] = f"{records}{info}/RECORD,,\n".encode()

    target = folder / f"{stem}-py3-none-{'.'.join(systems)}.whl"
    with zipfile.ZipFile(target, "w") as archive:
        for path, content in files.items():
            entry = zipfile.ZipInfo(path)
            entry.external_attr = (stat.S_IFREG | (0o755 if path == script else 0o644)) << 16
            archive.writestr(entry, content, zipfile.ZIP_DEFLATED)
    return target


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--profile", default="release", help="Cargo's profile; `dev` is quicker")
    binary = static_binary(parser.parse_args().profile)
    folder = ROOT / "target/dist"
    folder.mkdir(parents=True, exist_ok=True)
    print(shutil.copy(binary, folder), wheel(binary, folder), sep="\n")


if __name__ == "__main__":
    main()
