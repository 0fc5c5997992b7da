"""A backup file: gzipped lines of JSON, read and written as a stream. See docs/formats.md."""

import gzip
import os
import tempfile
import zlib
from base64 import b64encode
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any, Literal, NamedTuple

import orjson
from pydantic import AwareDatetime, BaseModel

from app.platform.storage.errors import StorageError

KIND = "hexpost-backup"
FORMAT = 1
_LONGEST_HEADER = 10_000


class Header(BaseModel):
    kind: Literal["hexpost-backup"] = "hexpost-backup"
    format: int = FORMAT
    migration: str
    version: str
    created_at: AwareDatetime


class Batch(NamedTuple):
    """Some rows of one table. A table has at least one batch, which may be empty."""

    table: str
    columns: Sequence[str]
    rows: Sequence[Sequence[Any]]


def write(file: Path, header: Header, batches: Iterable[Batch]) -> None:
    """The file appears whole or not at all, and only its owner can read it."""
    with _replacing(file) as raw, gzip.GzipFile("", "wb", 6, raw) as stream:
        stream.write(_line(header.model_dump(mode="json")))
        count = 0
        for batch in batches:
            stream.write(_line(batch._asdict()))
            count += len(batch.rows)
        stream.write(_line({"total_rows": count}))


def _line(value: object) -> bytes:
    def in_base64(data: bytes) -> str:
        return b64encode(data).decode()

    return orjson.dumps(value, in_base64, orjson.OPT_APPEND_NEWLINE)


@contextmanager
def _replacing(file: Path) -> Iterator[IO[bytes]]:
    descriptor, draft = tempfile.mkstemp(".part", f".{file.name}.", file.parent)
    try:
        with os.fdopen(descriptor, "wb") as raw:
            yield raw
            raw.flush()
            os.fsync(descriptor)
        Path(draft).replace(file)
    finally:
        Path(draft).unlink(missing_ok=True)
    if os.name == "posix":
        # The new name is on disk only once its folder is.
        folder = os.open(file.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)


def is_backup(file: Path) -> bool:
    """Whether it begins as a backup does, in whichever format."""
    return _first_line(file).get("kind") == KIND


def _first_line(file: Path) -> dict[str, Any]:
    try:
        with gzip.open(file) as stream:
            first = orjson.loads(stream.readline(_LONGEST_HEADER))
    except (gzip.BadGzipFile, EOFError, zlib.error, ValueError):
        return {}
    return first if isinstance(first, dict) else {}


def check(file: Path) -> Header:
    """Read the file to its end, and raise StorageError unless it is a whole backup."""
    first = _first_line(file)
    if first.get("kind") != KIND:
        raise StorageError(f"{file} is not a Hexpost backup, or its beginning is damaged.")
    if first.get("format") != FORMAT:
        raise StorageError(
            f"{file} was written by a newer version of Hexpost: it has format "
            f"{first.get('format')}, and this version reads {FORMAT}. Upgrade Hexpost to open it."
        )
    with _refusing_damage(file):
        for _ in read(file):
            pass
        return Header.model_validate(first)


def read(file: Path) -> Iterator[Batch]:
    """Damage may show only after the last batch, when gzip compares its checksum."""
    with _refusing_damage(file), gzip.open(file) as stream:
        stream.readline()
        count = 0
        while "total_rows" not in (entry := orjson.loads(stream.readline())):
            yield (batch := Batch(**entry))
            count += len(batch.rows)
        if entry["total_rows"] != count or stream.read(1):
            raise ValueError("its rows do not add up")


@contextmanager
def _refusing_damage(file: Path) -> Iterator[None]:
    try:
        yield
    except (gzip.BadGzipFile, EOFError, zlib.error, ValueError, TypeError) as error:
        raise StorageError(f"{file} is damaged or cut off, so none of it is used.") from error
