"""The scripted model behind the stand-in's answers to distilling."""

import json


class Distiller:
    """Finds nothing and abstains, until a test says otherwise."""

    def __init__(self):
        # One is used up by each request: seconds to hang, "cut", "thinking", or (status, error).
        self.faults = []
        # How often a client closed its connection during a hang.
        self.hang_ups = 0
        # For other prompts than distilling's: each takes a request, and gives an answer or None.
        self.others = []
        self._findings = []
        self._verdicts = []

    def finds(self, statement, *, kind="fact", status="durable", importance=0.6, **more):
        """`more` may give topics, things, mode, and the subject for an opening pronoun."""
        level = "low" if importance < 0.45 else "medium" if importance < 0.75 else "high"
        answer = {"about": "personal", "kind": kind, "status": status, "importance": level}
        # With things=None the field is left out, as a small model does.
        answer |= {name: v for name, v in ({"things": []} | more).items() if v is not None}
        self._findings.insert(0, (_plain(statement), answer))

    def judges(self, old, new, verdict):
        self._verdicts.insert(0, (_plain(old), _plain(new), verdict or "unsure"))

    def reply(self, request, fault=None):
        answer = next(filter(None, (other(request) for other in self.others)), None)
        content = json.dumps(answer or self._answer(json.loads(request["messages"][-1]["content"])))
        message = {"role": "assistant", "content": content}
        if fault == "cut":
            message["content"] = content[: len(content) // 2]
        elif fault == "thinking":
            message |= {"content": "", "thinking": "Let me think about this."}
        reason = "length" if fault in ("cut", "thinking") else "stop"
        return {"model": request["model"], "message": message, "done": True, "done_reason": reason}

    def _answer(self, data):
        if "sentence" in data:
            found = (answer for part, answer in self._findings if part in _plain(data["sentence"]))
            return next(found, {"about": "chat"})
        first, second = _plain(data["old"]), _plain(data["new"])
        verdicts = (v for old, new, v in self._verdicts if old in first and new in second)
        return {"verdict": next(verdicts, "unsure")}


def _plain(text):
    return " ".join(text.split()).casefold().rstrip(".!。")
