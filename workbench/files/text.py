"""A file's bytes, up to a limit, and its text in whatever encoding it was saved."""

import contextlib
import re

from workbench.errors import WorkbenchError

from .atomic import FilePath, as_path

MEGABYTE = 2**20
SHEET_FORMATS = "Cards and results are read from CSV, TSV, XLSX or ODS files."
_ENCODINGS = """ascii utf-8 utf-8-sig utf-16 utf-16-le utf-16-be utf-32 cp1252 mac-roman cp850
cp1250 cp1251 cp1253 cp1254 koi8-r cp932 gb18030 big5hkscs cp949"""
"""Those that spreadsheets save in. Among fewer, a few accents are misjudged less often."""
_JSON_OBJECT = re.compile(r'[\s\[]*\{\s*"[^"\n]*"\s*:')
_JSON_LIST = re.compile(r'\s*(?:\{\s*}|\[\s*(?:[]["{]|(?:-?[\d.]+|true|false|null)\s*,))')


def read_bytes(path: FilePath, limit: int) -> bytes:
    """Errors do not name the file: call this inside `formats.reading`."""
    file = as_path(path)
    try:
        if not file.is_file():
            missing = "This is no plain file." if file.exists() else "There is no such file."
            raise WorkbenchError("This is a folder, not a file." if file.is_dir() else missing)
        if (size := file.stat().st_size) > limit:
            raise WorkbenchError(
                f"The file has {size / MEGABYTE:,.1f} MB, and the limit is {limit // MEGABYTE} MB."
            )
        with file.open("rb") as stream:
            return stream.read(size + 1)
    except OSError as error:
        raise WorkbenchError(f"Cannot read the file: {error.strerror or error}.") from None


def read_text(path: FilePath, limit: int) -> str:
    return decode(read_bytes(path, limit))[0]


def is_json(text: str) -> bool:
    """By its two ends, so that a table that begins "[Draft]" or "{cost}" is none."""
    closed = text[-100:].rstrip().endswith(("]", "}"))
    return bool(_JSON_OBJECT.match(text) or (closed and _JSON_LIST.match(text)))


def decode(data: bytes) -> tuple[str, str]:
    """The text, with plain line ends, and the name of its encoding."""
    encoding = _encoding(data)
    try:
        if encoding is None or "\0" in (text := data.decode(encoding).rstrip("\0\x1a")):
            raise WorkbenchError("This is not a text file.")
    except UnicodeError:
        raise WorkbenchError("The text is damaged or cut off. Save it again as UTF-8.") from None
    return re.sub(r"\r\r?\n|\r", "\n", text.lstrip("\ufeff")), encoding


def _encoding(data: bytes) -> str | None:
    # chardet would take a short text with a control character in it for binary.
    with contextlib.suppress(UnicodeError):
        if "\0" not in data.decode():
            return "utf-8"
    import chardet

    # Line ends are no evidence: chardet would take bare returns for a sign of Mac Roman.
    return chardet.detect(
        data.replace(b"\r", b"\n"), max_bytes=len(data) + 1, include_encodings=_ENCODINGS.split()
    )["encoding"]
