"""Checks README.md and docs/*.md: runs their shell blocks, parses their other commands, and follows their links.

.ci/manual calls this, and sets JAVA_HOME, LAUNCHER and CLASSES. Given pages as arguments, it runs only those.
A block is not run if the line above it is <!-- not run: REASON -->.
"""

import os
import re
import resource
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from pages import Page

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
TIME_LIMIT = "20m"


def place(page: Page, line: int) -> str:
    return f"{page.path.relative_to(ROOT)}:{line}"


def broken_links(pages: list[Page]) -> Iterator[str]:
    for page in pages:
        for line, file, anchor in page.links():
            if not file.exists():
                yield f"{place(page, line)}: there is no {file}"
            elif anchor and file.suffix == ".md" and anchor not in Page(file).anchors():
                yield f"{place(page, line)}: {file.name} has no heading #{anchor}"
    listed = {file for _, file, _ in pages[0].links()}
    yield from (f"README.md: no link leads to {page.path.name}" for page in pages[1:] if page.path not in listed)


def refused_commands(pages: list[Page]) -> list[str]:
    lines = [
        "\t".join([place(page, call.line), "whole" if call.whole else "part", *call.arguments]) + "\n"
        for page in pages
        for call in page.calls_not_run()
    ]
    java = [f"{os.environ['JAVA_HOME']}/bin/java", "-XX:TieredStopAtLevel=1", "-cp", os.environ["CLASSES"]]
    parser = subprocess.run(
        [*java, HERE / "Parse.java"], input="".join(lines), stdout=subprocess.PIPE, text=True, check=True
    )
    print(f"Parsed {len(lines)} commands that are not run.", flush=True)
    return parser.stdout.splitlines()


def run(script: str, folder: Path, name: str) -> list[str]:
    """Runs a script with the quick tokawatch on its path, and shows the end of its output if it fails."""
    # Bash goes on after a failure before &&, so such a line's status is looked at again.
    strict = re.sub(r"^.* && .*[^\\&|\n]$", r"\g<0>\n(exit $?)", script, flags=re.M)
    done = subprocess.run(
        ["timeout", TIME_LIMIT, "bash", "-euxo", "pipefail", "-c", strict],
        cwd=folder,
        env=os.environ | {"PATH": f"{HERE}:{os.environ['PATH']}"},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    )
    if done.returncode == 0:
        print(f"{name} ran.", flush=True)
        return []
    print("\n    ".join([f"{name} failed:", *done.stdout.splitlines()[-15:]]), flush=True)
    return [f"{name}: exit code {done.returncode}"]


def failed_blocks(page: Page, stand_ins: Path) -> list[str]:
    """A page's blocks run in order, in a folder of its own."""
    folder = shutil.copytree(stand_ins, stand_ins.with_name(page.path.name))
    (folder / "tokawatch").symlink_to(HERE / "tokawatch")
    return [
        failure
        for block in page.blocks
        if not block.reason_not_run
        for failure in run(block.text, folder, place(page, block.line))
    ]


def failed_pages(pages: list[Page]) -> list[str]:
    with tempfile.TemporaryDirectory() as scratch, ThreadPoolExecutor(2) as pool:
        stand_ins = Path(scratch, "stand-ins")
        stand_ins.mkdir()
        if failures := run("stand-ins", stand_ins, "scripts/manual/stand-ins"):
            return failures
        longest_first = sorted(pages, key=lambda page: -sum(not block.reason_not_run for block in page.blocks))
        return sum(pool.map(lambda page: failed_blocks(page, stand_ins), longest_first), [])


def main() -> None:
    pages = [Page(path) for path in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]]
    chosen = [Page(Path(name).resolve()) for name in sys.argv[1:]] or pages
    problems = [*broken_links(pages), *refused_commands(pages), *failed_pages(chosen)]
    used = resource.getrusage(resource.RUSAGE_CHILDREN)
    print(f"The manual took {used.ru_utime + used.ru_stime:.0f} processor seconds.")
    sys.exit("\n".join(problems) or None)


if __name__ == "__main__":
    main()
