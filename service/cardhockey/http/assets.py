"""The browser client's files, as they are sent: few, compressed, and at addresses that last.

Each is under `static/DIGEST/`, where the digest is of them all. So the modules' relative imports
need no rewriting, and a browser may keep every file for good.
"""

import gzip
import posixpath
import re
from functools import cache
from hashlib import blake2b
from pathlib import Path

WEB = Path(__file__).parents[1] / "web"

_FIRST = "js/main.js", "js/screens/home.js"
_IMPORT = re.compile(rb'^import [^;]*?"(\.[^"]+)";', re.MULTILINE)
_LATER_IMPORT = re.compile(rb'import\("(\.[^"]+)"\)')
_SHEET_IMPORT = re.compile(rb'@import "([^"]+)";')


@cache
def _sources() -> dict[str, bytes]:
    found = sorted(path for path in WEB.rglob("*") if path.is_file())
    return {path.relative_to(WEB).as_posix(): path.read_bytes() for path in found}


@cache
def digest() -> str:
    whole = blake2b(Path(__file__).read_bytes(), digest_size=6)  # this module shapes them too
    for name, source in _sources().items():
        whole.update(b"%s %d %s" % (name.encode(), len(source), source))
    return whole.hexdigest()


def folder() -> str:
    """Where the files are, from the page's address."""
    return f"static/{digest()}/"


def exists(name: str) -> bool:
    return name in _sources()


@cache
def screens() -> frozenset[str]:
    """The modules that the page loads when their screens are opened."""
    modules = (name for name in _sources() if name.endswith(".js"))
    return frozenset(each for name in modules for each in _named_in(name, _LATER_IMPORT))


@cache
def content(name: str) -> bytes:
    """Each import that a browser finds only in another would cost it a round trip."""
    source = _sources()[name]
    if name == "index.html":
        first = _needed_by(*_FIRST)
        links = "".join(f'<link rel="modulepreload" href="static/{each}" />' for each in first)
        page = source.decode().replace("</head>", f"{links}</head>")
        return page.replace('"static/', f'"{folder()}').encode()
    if name.endswith(".css"):
        return _SHEET_IMPORT.sub(lambda found: content(_beside(name, found[1])), source)
    if name in screens() or name == "js/embed.js":
        top = "../" * name.count("/")
        others = _needed_by(name)[1:]
        return source + "".join(f'import "{top}{each}";\n' for each in others).encode()
    return source


@cache
def gzipped(name: str) -> bytes:
    return gzip.compress(content(name), mtime=0)


def _needed_by(*modules: str) -> list[str]:
    """These modules, and all that they import at any depth."""
    found = list(modules)
    for module in found:
        found += [each for each in _named_in(module, _IMPORT) if each not in found]
    return found


def _named_in(module: str, pattern: re.Pattern[bytes]) -> list[str]:
    return [_beside(module, path) for path in pattern.findall(_sources()[module])]


def _beside(name: str, path: bytes) -> str:
    return posixpath.normpath(posixpath.join(posixpath.dirname(name), path.decode()))
