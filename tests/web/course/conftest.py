import pytest

from tests.processes import serve


@pytest.fixture(scope="package")
def service(chromium, guest, tmp_path_factory):
    settings = {
        "CARDHOCKEY_RATE_LIMITS": "off",
        "CARDHOCKEY_UPLOADS": "on",
        "CARDHOCKEY_SANDBOX_CACHE": str(guest.parent),
        "CARDHOCKEY_LADDER_PAIRS_TO_SETTLE": "6",
        "CARDHOCKEY_LADDER_FINAL_MATCHES": "6",
    }
    folder = tmp_path_factory.mktemp("course")
    with serve(folder, "--background-workers=1", env=settings) as running:
        yield running
