"""What two machines must have in common for a bot to burn the same fuel on both."""

import platform
from contextlib import suppress
from functools import cache
from hashlib import sha256
from importlib.metadata import PackageNotFoundError, version
from importlib.resources import files
from pathlib import Path

from cardhockey import __version__

_CODE = {".py", ".lua", ".wat", ".wit", ".js", ".json"}
_SANDBOX_TOOLS = ("wasmtime", "componentize-py", "quickjs-rs")


@cache
def release() -> str:
    """With a digest of the code, since two checkouts can have one version number."""
    digest = sha256()
    for package in ("cardhockey", "cardhockey_workers"):
        top = Path(str(files(package)))
        for name in sorted(each.relative_to(top) for each in top.rglob("*")):
            if name.suffix in _CODE and name.parts[0] != "web" and not name.name.startswith("."):
                digest.update(f"{name}\0".encode() + (top / name).read_bytes())
    return f"{__version__}+{digest.hexdigest()[:10]}"


@cache
def sandbox_build() -> str:
    """All that goes into it besides the release."""
    tools = []
    for tool in _SANDBOX_TOOLS:
        with suppress(PackageNotFoundError):
            tools.append(f"{tool} {version(tool)}")
    return f"{', '.join(tools) or 'none'} on {platform.system()} {platform.machine()}"
