"""The nginx set-up of docs/operations.md, with only its addresses and paths changed."""

import re
from contextlib import contextmanager
from pathlib import Path

from tests.needs import need_program
from tests.processes import Process

GUIDE = (Path(__file__).parents[2] / "docs/operations.md").read_text()


@contextmanager
def nginx(folder, service, port, identity, sub_path=""):
    site = re.search(r"```nginx\n(.*?)```", GUIDE, re.DOTALL)[1]
    for theirs, ours in {
        "127.0.0.1:8000": service.url.removeprefix("http://"),
        "listen 443": f"listen 127.0.0.1:{port}",
        "/etc/ssl/hockey/fullchain.pem": identity[0],
        "/etc/ssl/hockey/key.pem": identity[1],
        "/var/log/nginx": folder,
        "location / {": f"location {sub_path}/ {{",
    }.items():
        assert theirs in site
        site = site.replace(theirs, str(ours))
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    temporary = "".join(f"{kind}_temp_path {folder}/{kind};" for kind in kinds)
    (folder / "nginx.conf").write_text(
        f"daemon off; master_process off; pid {folder}/nginx.pid; error_log stderr;"
        f"events {{}} http {{ root {folder}/no-site; {temporary} {site} }}"
    )
    command = [need_program("nginx"), "-e", "stderr", "-c", folder / "nginx.conf"]
    with Process(folder, command) as proxy:
        proxy.wait_for((folder / "nginx.pid").exists, "listening")
        yield
