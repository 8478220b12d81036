"""The search for secrets in chat text, so that they are never stored.

Redaction cannot be undone, so a plain word counts as a secret only where the sentence leaves no
other reading. Every pattern is bounded or anchored, to stay linear on megabytes of pasted text.
"""

from oogway.language.secrets.redaction import Known, Redacted, is_redaction_of, redact, secrets_in

__all__ = ["Known", "Redacted", "is_redaction_of", "redact", "secrets_in"]
