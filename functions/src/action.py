"""
title: Review
description: Decide what Oogway should keep as memory.
"""

from functions.src.client import Json, ServiceValves


class Action:
    class Valves(ServiceValves):
        pass

    def __init__(self) -> None:
        self.valves = self.Valves()

    async def action(self, body: Json) -> None:
        return None
