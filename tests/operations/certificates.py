import subprocess

from tests.needs import need_program


def self_signed(folder):
    """The paths of a new certificate for 127.0.0.1, and of its key."""
    certificate, key = folder / "certificate.pem", folder / "key.pem"
    request = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -subj /CN=test"
    naming = ("-addext", "subjectAltName=IP:127.0.0.1", "-keyout", key, "-out", certificate)
    subprocess.run([need_program("openssl"), *request.split(), *naming], check=True)
    return certificate, key
