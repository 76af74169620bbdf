"""Prints the licences of what a build embeds: `licences.py PACKAGE TARGET...`."""

import json
import re
import subprocess
import sys
from collections import defaultdict
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
NOTICE = re.compile(r"licen[cs]e|copying|copyright|notice", re.IGNORECASE)


def cargo(*arguments: str) -> str:
    return subprocess.run(
        ["cargo", *arguments, "--locked"], cwd=ROOT, check=True, stdout=subprocess.PIPE
    ).stdout.decode()


def embedded(package: str, targets: list[str]) -> set[str]:
    """Each crate that is linked in, as `name vVERSION`."""
    options = [
        "--edges",
        "normal,no-proc-macro",
        "--prefix",
        "none",
        *(f"--target={target}" for target in targets),
    ]
    return {" ".join(line.split()[:2]) for line in cargo("tree", "-p", package, *options).splitlines()}


def notices(folder: Path) -> list[str]:
    """The texts in a crate's folder. A font's lies deeper than the crate's own."""
    paths = folder.glob("*") if folder == ROOT else folder.rglob("*")
    files = [path for path in paths if path.is_file() and NOTICE.match(path.name) and path.suffix != ".rs"]
    return [path.read_text(errors="replace").strip() for path in sorted(files)]


def main() -> None:
    package, *targets = sys.argv[1:]
    wanted = embedded(package, targets)
    users: defaultdict[str, list[str]] = defaultdict(list)
    print("kamni embeds the Rust standard library (MIT OR Apache-2.0) and these:\n")
    for crate in json.loads(cargo("metadata", "--format-version=1", "--all-features"))["packages"]:
        if (name := f"{crate['name']} v{crate['version']}") in wanted:
            print(
                f"{name}: {crate['license']}; {', '.join(crate['authors']) or crate['repository'] or 'kamni'}"
            )
            for text in notices(Path(crate["manifest_path"]).parent):
                users[text].append(name)
    for text, names in users.items():
        print(f"\n{'=' * 80}\n{', '.join(names)}\n\n{text}")


if __name__ == "__main__":
    main()
