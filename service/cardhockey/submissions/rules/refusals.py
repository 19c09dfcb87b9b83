"""What can be wrong with an upload."""


class UploadError(Exception):
    """The message tells the uploader what is wrong."""


class UnknownKind(UploadError):
    """It is of no kind that could hold a bot, so it is not worth keeping."""


class TooLarge(UploadError):
    """It is past a limit, so it is not worth keeping."""


class FaultyPackage(UploadError):
    """It is of a known kind, with a fault that belongs in the submission's report."""
