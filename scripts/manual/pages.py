"""Reads a page of the manual: its shell blocks, the command lines that it quotes, its links and its anchors."""

import re
import shlex
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

FENCE = re.compile(r"^(?:<!-- not run: (?P<reason>.+) -->\n)? *```(?P<language>\w*)\n(?P<text>(?s:.*?))^ *```$", re.M)
CALL = re.compile(r"(?:^|[\s(])(?:\./)?tokawatch +([^#|&;<>)\n]+)")


@dataclass(frozen=True)
class Block:
    line: int
    text: str
    reason_not_run: str | None


@dataclass(frozen=True)
class Call:
    """The arguments of a tokawatch command. One that is quoted in a sentence need not be whole."""

    line: int
    arguments: list[str]
    whole: bool


class Page:
    def __init__(self, path: Path) -> None:
        self.path = path
        text = path.read_text(encoding="utf-8")
        self.blocks = [
            Block(line_of(fence), fence["text"], fence["reason"])
            for fence in FENCE.finditer(text)
            if is_shell(fence["language"], fence["text"])
        ]
        self.prose = FENCE.sub(lambda fence: "\n" * fence[0].count("\n"), text)

    def calls_not_run(self) -> Iterator[Call]:
        for block in self.blocks:
            if block.reason_not_run:
                for call in CALL.findall(block.text.replace("\\\n", " ")):
                    yield Call(block.line, shlex.split(re.sub(r"\$\w+", "1", call)), True)
        for quoted in re.finditer(r"`([^`\n]+)`", self.prose):
            for call in CALL.findall(quoted[1]):
                if not quoted[1].startswith(("#", "tokawatch COMMAND")):
                    yield Call(line_of(quoted), shlex.split(call), False)

    def anchors(self) -> set[str]:
        """As GitHub names them."""
        anchors: set[str] = set()
        for heading in re.findall(r"^#+ (.+)$", self.prose, re.M):
            name = re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-")
            anchors.add(next(n for n in (name, *(f"{name}-{i}" for i in range(1, 99))) if n not in anchors))
        return anchors

    def links(self) -> Iterator[tuple[int, Path, str]]:
        """The line, file and anchor of each relative link."""
        for link in re.finditer(r"\]\((?!\w+:)([^)#\s]*)#?([^)\s]*)\)", self.prose):
            yield line_of(link), (self.path.parent / link[1]).resolve() if link[1] else self.path, link[2]


def is_shell(language: str, text: str) -> bool:
    if language:
        return language in ("sh", "bash", "shell")
    return bool(re.search(r"^ *(\./)?tokawatch ", text, re.M))


def line_of(match: re.Match[str]) -> int:
    return match.string.count("\n", 0, match.start()) + 1
