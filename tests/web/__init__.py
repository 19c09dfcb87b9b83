"""The browser client, in real Chromium against the real service."""

import pytest

pytest.register_assert_rewrite("tests.web.people")
