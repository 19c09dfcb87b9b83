"""What a bot can import, which is only what was imported while the sandbox was built."""

import os
import sys
import time
from contextlib import suppress
from importlib import import_module

# These act when they are imported, or are large and of no use without a screen or a network.
_LEFT_OUT = """
    antigravity curses ensurepip ftplib idlelib imaplib mailbox poplib pydoc pydoc_data smtplib this
    tkinter turtle turtledemo venv webbrowser wsgiref xmlrpc
"""
_SUBMODULES = """
    _pylong _strptime collections.abc concurrent.futures concurrent.futures.thread encodings.ascii
    encodings.cp1252 encodings.cp437 encodings.latin_1 encodings.raw_unicode_escape
    encodings.unicode_escape encodings.utf_16 encodings.utf_16_be encodings.utf_16_le
    encodings.utf_32 encodings.utf_8_sig html.parser importlib.abc importlib.resources
    importlib.util logging.config string.templatelib urllib.parse xml.etree.ElementTree
"""


def import_all() -> None:
    public = {name for name in sys.stdlib_module_names if not name.startswith("_")}
    names = {"__future__", *public, *sys.builtin_module_names} - set(_LEFT_OUT.split())
    # Some modules note the time or draw a key as they are imported, which would differ by build.
    real = time.time_ns, os.urandom
    time.time_ns, os.urandom = int, bytes
    for name in sorted(names) + _SUBMODULES.split():
        with suppress(ImportError):  # it needs something that WebAssembly lacks
            import_module(name)
    time.time_ns, os.urandom = real
    import_module("cardhockey.training")
