"""The process that builds the Python guest. `build.py` starts it, in an empty folder."""

import os
import subprocess
import sys
from pathlib import Path
from zipfile import ZipFile, ZipInfo

import wasmtime
from wasmtime.component import Component

from cardhockey.bots.model import kernels
from cardhockey.runners.sandbox.build import GUEST, guest_sources, save
from cardhockey.runners.sandbox.machine import new_engine

_COMPONENTIZE = "import sys, componentize_py; sys.exit(componentize_py.script())"


def main(target: Path, *, portable: bool) -> None:
    os.nice(10)
    print("Building Python for the sandbox (step 1 of 2)", flush=True)
    _lay_out()
    component = _componentize()
    print("Compiling it for this machine (step 2 of 2)", flush=True)
    save(Component(new_engine(parallel=True, portable=portable), component).serialize(), target)


def _lay_out() -> None:
    """Fill the folder that the guest sees as /0 while it is built."""
    for name, content in guest_sources().items():
        path = Path("0", name)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)
    for source in (GUEST / "native.wat", kernels.SOURCE):
        library = Path(f"0/sandbox_{source.stem}.cpython-314-wasm32-wasi.so")
        library.write_bytes(wasmtime.wat2wasm(source.read_text(encoding="utf-8")))
    # In a zip, because Python would look at a folder's size, which depends on the file system.
    with ZipFile("0/boot.zip", "w") as boot:
        boot.writestr(ZipInfo("encodings.py"), (GUEST / "boot.py").read_text())
    # componentize-py adds a virtual environment's packages, so it is shown an empty one.
    Path("venv/lib/site-packages").mkdir(parents=True)


def _componentize() -> bytes:
    arguments = ["--quiet", "--wit-path", str(GUEST / "bot.wit"), "componentize"]
    arguments += ["-p", "0", "-o", "guest.wasm"]
    subprocess.run(
        [sys.executable, "-Pc", _COMPONENTIZE, *arguments, f"{__package__}.guest.program"],
        env=os.environ | {"VIRTUAL_ENV": "venv", "TMPDIR": str(Path.cwd())},
        check=True,
    )
    return Path("guest.wasm").read_bytes()


if __name__ == "__main__":
    main(Path(sys.argv[1]), portable="--portable" in sys.argv)
