"""A file's bytes, up to a limit, and its text in whatever encoding it was saved."""

import codecs
import re

from workbench.errors import WorkbenchError

from .atomic import FilePath, as_path

MEGABYTE = 2**20
UTF8 = "UTF-8"

_MARKS = (
    (codecs.BOM_UTF32_LE, "UTF-32"), (codecs.BOM_UTF32_BE, "UTF-32"),
    (codecs.BOM_UTF16_LE, "UTF-16"), (codecs.BOM_UTF16_BE, "UTF-16"),
)  # fmt: skip
_WESTERN = {"cp1252": "Windows-1252", "mac_roman": "Mac Roman", "cp850": "DOS 850"}
_OTHERS = ["cp1250", "cp1251", "cp1253", "cp1254", "cp932", "gb18030", "cp950", "cp949", "koi8_r"]
_SAMPLE = 64 * 1024
_SMALL, _CAPITAL = "a-zß-öø-ÿœš", "A-ZÀ-ÖØ-ÞŒŠ"
_LETTER = _SMALL + _CAPITAL
_UNLIKELY = re.compile(
    rf"[^\x00-\x7f{_LETTER}\xa0‘’“”„«»–—…•·×°±½¼¾²€£©®™§¡¿ºª]"
    rf"|[{_SMALL}][À-ÖØ-ÞŒŠ]|[ß-öø-ÿœš][{_CAPITAL}]"
    rf"|[{_LETTER}][‘“”„«»•°±½¼¾²€£©®™§¡¿ºª][{_LETTER}]|[{_LETTER}][‘„¡¿]"
    r"|[À-ÖØ-öø-ÿ]{4}"
)
"""What Western text hardly ever holds, and text read in the wrong encoding often does."""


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


def decode(data: bytes) -> tuple[str, str]:
    """The text, with plain line ends, and the name of its encoding."""
    try:
        text, encoding = _decoded(data)
    except UnicodeError:
        raise WorkbenchError("The text is damaged or cut off. Save it again as UTF-8.") from None
    text = text.lstrip("\ufeff").rstrip("\0\x1a")
    if "\0" in text:
        raise WorkbenchError("This is not a text file.")
    return text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n"), encoding


def _decoded(data: bytes) -> tuple[str, str]:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return data.decode(encoding), encoding
    head = data[:200]
    for first, encoding in ((1, "UTF-16-LE"), (0, "UTF-16-BE")):
        if head[first::2].count(0) * 4 > len(head):
            return data.decode(encoding), "UTF-16"
    try:
        return data.decode(UTF8), UTF8
    except UnicodeDecodeError:
        if data.startswith(codecs.BOM_UTF8):
            raise
    return _guessed(data)


def _guessed(data: bytes) -> tuple[str, str]:
    """Detectors misjudge a few accents among plain letters, so Western encodings go first."""
    sample = b"\n".join(line for line in data[: 16 * _SAMPLE].splitlines() if not line.isascii())
    sample = sample[:_SAMPLE]
    oddities = {code: len(_UNLIKELY.findall(sample.decode(code, "replace"))) for code in _WESTERN}
    best = min(oddities, key=oddities.__getitem__)
    if oddities[best] * 10 > sum(byte > 127 for byte in sample):
        import charset_normalizer

        if found := charset_normalizer.from_bytes(sample, cp_isolation=_OTHERS).best():
            return data.decode(found.encoding), found.encoding
    return data.decode(best), _WESTERN[best]
