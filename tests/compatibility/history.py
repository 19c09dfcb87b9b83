"""The source of an earlier release, taken from git."""

import io
import os
import subprocess
import tarfile
from pathlib import Path

FIRST_RELEASE = "fdb27ca"
ROOT = Path(__file__).parents[2]


def git(*arguments):
    return subprocess.run(["git", *arguments], cwd=ROOT, capture_output=True, check=True).stdout


def export(commit, folder):
    """Write a commit's packages into a folder."""
    with tarfile.open(fileobj=io.BytesIO(git("archive", commit, "service", "workers"))) as archive:
        unpack(archive, folder)


def unpack(archive, folder):
    # The filter is missing before Python 3.11.4, and leaving it out is a warning from 3.12.
    archive.extraction_filter = getattr(tarfile, "data_filter", None)
    archive.extractall(folder)


def importing_from(folder):
    """The variables with which Python prefers the packages in a folder to the installed ones."""
    return {"PYTHONPATH": os.pathsep.join(str(Path(folder, x)) for x in ("service", "workers"))}
