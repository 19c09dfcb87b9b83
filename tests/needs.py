"""Tests that need more than Python say so here. They skip without it, except in CI."""

import os
import shutil

import pytest

_SYSTEM_PATH = ("/usr/sbin", "/sbin")  # where Debian puts nginx, outside a user's PATH


def missing(reason):
    """Skip the calling test, or fail it where skipping is forbidden."""
    if os.environ.get("CARDHOCKEY_TEST_NO_SKIP") == "1":
        pytest.fail(f"{reason}, and CARDHOCKEY_TEST_NO_SKIP forbids skipping", pytrace=False)
    pytest.skip(reason, allow_module_level=True)


def need_program(*names):
    """The path of the first of these programs that is installed."""
    path = os.pathsep.join([*os.get_exec_path(), *_SYSTEM_PATH])
    for name in names:
        if found := shutil.which(name, path=path):
            return found
    return missing(f"{' or '.join(names)} is not installed")


def need_redis():
    return need_program("redis-server", "valkey-server")
