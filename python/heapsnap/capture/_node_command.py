"""What Node's command line says about a process and its inspector."""

from __future__ import annotations

import dataclasses
import re
from collections.abc import Mapping, Sequence

import psutil

_DEFAULT_PORT = 9229
_ADDRESS_OPTION = re.compile(r"--(?:inspect(?:-brk|-wait|-port)?|debug-port)=(.+)")
_OPEN_OPTION = re.compile(r"--inspect(-brk|-wait)?(=.*)?")
# The options whose value may be the next word, which is then not the script.
_TAKES_VALUE = re.compile(
    r"-[rCep]|-pe|--(require|import|(experimental-)?loader|conditions|eval|print|env-file|title"
    r"|input-type|(inspect|debug)-port|watch-path|disable-warning"
    r"|test-(reporter(-destination)?|(name|skip)-pattern|isolation|concurrency|timeout))"
)


@dataclasses.dataclass(frozen=True)
class NodeCommand:
    options: tuple[str, ...]
    """Node's own, with those of NODE_OPTIONS first, each as one word: `--require=x`."""
    script: str

    @staticmethod
    def parse(arguments: Sequence[str], environment: Mapping[str, str]) -> NodeCommand:
        """`arguments` are the words after the executable."""
        inherited, _ = _split(environment.get("NODE_OPTIONS", "").split())
        options, script = _split(arguments)
        return NodeCommand((*inherited, *options), script)

    @staticmethod
    def of(process: psutil.Process) -> NodeCommand:
        title, *arguments = [word for word in process.cmdline() if word] or [""]
        command = NodeCommand.parse(arguments, process.environ())
        # Setting process.title, as npm does, overwrites the whole command line.
        return command if arguments else dataclasses.replace(command, script=title)

    def has(self, *names: str) -> bool:
        return any(option.partition("=")[0] in names for option in self.options)

    @property
    def inspector_address(self) -> tuple[str, int]:
        """Where the inspector listens, or would after SIGUSR1. Port 0 is any that is free."""
        host, port = "127.0.0.1", _DEFAULT_PORT
        for match in filter(None, map(_ADDRESS_OPTION.fullmatch, self.options)):
            before, _, last = match[1].rpartition(":")
            if last.isdecimal():
                host, port = before or host, int(last)
            else:
                host = match[1]
        return host.strip("[]"), port

    @property
    def opens_inspector(self) -> bool:
        return any(map(_OPEN_OPTION.fullmatch, self.options))

    @property
    def has_permission_model(self) -> bool:
        return self.has("--permission", "--experimental-permission")

    @property
    def only_supervises(self) -> bool:
        """It runs the program in child processes, and has no inspector itself."""
        in_process = any(option.endswith("test-isolation=none") for option in self.options)
        return self.has("--watch", "--watch-path") or (self.has("--test") and not in_process)

    @property
    def why_no_inspector(self) -> str | None:
        if self.has_permission_model and not self.has("--allow-inspector"):
            return "its permission model forbids the inspector; start it with --allow-inspector"
        return None


def _split(words: Sequence[str]) -> tuple[list[str], str]:
    options: list[str] = []
    rest = iter(words)
    for word in rest:
        if not word.startswith("-"):
            return options, word
        options.append(f"{word}={next(rest, '')}" if _TAKES_VALUE.fullmatch(word) else word)
    return options, ""
