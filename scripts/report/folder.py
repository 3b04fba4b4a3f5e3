"""The folder of a report, in which only files that a report made are replaced or removed."""

import fcntl
import hashlib
import json
import os
import signal
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

MANIFEST = ".mazebench-report"
PAGE = "index.html"


def digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


@contextmanager
def uninterrupted() -> Iterator[None]:
    endings = {signal.SIGINT, signal.SIGTERM, signal.SIGHUP}
    before = signal.pthread_sigmask(signal.SIG_BLOCK, endings)
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


class Folder:
    """The manifest lists each file with its digest, so one that a user has edited is theirs."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.lock = os.open(path, os.O_RDONLY)
        try:
            fcntl.flock(self.lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise OSError(f"another report is being written to {path}") from None
        except OSError:
            pass  # some network file systems have no locks on folders
        self.ours = {name: sum_ for name, sum_ in self.listed() if self.holds(name, sum_)}
        if not self.is_free(PAGE):
            raise OSError(
                f"{path / PAGE} is not as a report left it; remove it, or choose another folder"
            )

    def listed(self) -> list[tuple[str, str]]:
        manifest = self.path / MANIFEST
        try:
            return [(str(name), str(sum_)) for name, sum_ in json.loads(manifest.read_bytes())]
        except FileNotFoundError:
            return []
        except (ValueError, TypeError):
            raise OSError(f"{manifest} is damaged; choose another folder") from None

    def holds(self, name: str, sum_: str) -> bool:
        file = self.path / name
        is_plain = file.name == name and file.is_file() and not file.is_symlink()
        return is_plain and digest(file.read_bytes()) == sum_

    def is_free(self, name: str) -> bool:
        return name in self.ours or not os.path.lexists(self.path / name)

    def replace_all(self, files: dict[str, bytes]) -> None:
        """Writes every file whole before the first takes its name."""
        partials = {name: self.path / f".mazebench-partial-{name}" for name in files}
        try:
            for name, content in files.items():
                partials[name].write_bytes(content)
            for name, partial in partials.items():
                partial.replace(self.path / name)
        finally:
            for partial in partials.values():
                partial.unlink(missing_ok=True)

    def publish(self, files: dict[str, bytes]) -> None:
        """Until it is done, the manifest lists the old files too, so that a kill disowns none."""
        made = [(name, digest(content)) for name, content in files.items()]
        with uninterrupted():
            self.replace_all({MANIFEST: json.dumps([*self.ours.items(), *made]).encode()} | files)
            for stale in self.ours.keys() - files.keys():
                (self.path / stale).unlink()
            self.replace_all({MANIFEST: json.dumps(made).encode()})
