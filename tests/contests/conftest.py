from tests.submissions.conftest import make_rig, sandbox

__all__ = ["make_rig", "sandbox"]
