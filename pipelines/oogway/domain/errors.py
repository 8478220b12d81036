"""Every failure that an owner may see. A message names the cause and the remedy."""


class OogwayError(Exception):
    """The root of the tree. Its message is written for the owner."""


class InvalidInputError(OogwayError):
    """The caller gave something that cannot be used."""


class TooLargeError(InvalidInputError):
    """The input is past one of the limits."""


class NotFoundError(OogwayError):
    """The caller named something that does not exist, or is not theirs."""


class ConflictError(OogwayError):
    """The thing is no longer in a state that allows this."""


class UnauthenticatedError(OogwayError):
    """The token is missing or unknown."""


class ForbiddenError(OogwayError):
    """The token is known, but does not allow this."""


class UnavailableError(OogwayError):
    """A part is down or missing. The same request may work later."""


class TextRefusedError(OogwayError):
    """The embedder is up, but gives no usable vector for this text."""


class BadReplyError(OogwayError):
    """A model is up, but keeps answering with something that cannot be used."""


class SetupError(OogwayError):
    """A part could not be provided, started or configured."""
