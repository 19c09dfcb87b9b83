import re

import pytest
import yaml

from tests.docs.examples import ROOT

pytestmark = pytest.mark.slow


def test_redis_has_a_password_for_which_there_is_no_default():
    text = (ROOT / "compose.yaml").read_text()
    services = yaml.safe_load(text)["services"]
    command = services["redis"]["command"]
    assert command[command.index("--requirepass") + 1].startswith("${REDIS_PASSWORD:?")
    assert not re.search(r"REDIS_PASSWORD:?-[^}]", text)
    assert "ports" not in services["redis"]
    for name in ("api", "workers"):
        assert "redis://:${REDIS_PASSWORD" in services[name]["environment"]["REDIS_URL"]
