"""Finding secrets in chat text, so that they are never stored.

Redaction cannot be undone, so a plain word counts as a secret only where the sentence leaves no
other reading. Every pattern is bounded or anchored, to stay linear on megabytes of pasted text.
"""

from oogway.domain.redaction.labels import Redacted, is_redaction_of, redact
from oogway.domain.redaction.search import Known, secrets_in

__all__ = ["Known", "Redacted", "is_redaction_of", "redact", "secrets_in"]
