"""The night's work is done once, caught up, and never lost to a failure."""

from datetime import UTC, datetime, timedelta

import pytest

from oogway.domain.errors import UnavailableError
from oogway.growth.nightly import NightlyWork
from oogway.inference.generation import CancelledError
from oogway.store.database import Database
from tests.support.curiosity import IDEA, LEAVES, SALT, CuriosityModel
from tests.support.tools import eventually

EVENING = datetime(2026, 3, 1, 20, tzinfo=UTC)


class Machine:
    def __init__(self, database):
        self.now, self.done, self.busy, self.task = EVENING, [], False, None
        self.database, self.work = database, None
        self.restart()

    def restart(self):
        tasks = {"tidying": lambda owner: (self.task and self.task(), self.done.append(owner))}
        self.work = NightlyWork(self.database, tasks, lambda: self.busy, lambda: self.now)

    def later(self, **time):
        self.now += timedelta(**time)
        self.work.step()
        return self.done


@pytest.fixture
def machine(database_url, tables):
    with Database(database_url) as database:
        tables.rows("INSERT INTO owners (id, created_at) VALUES ('ada', %s)", EVENING)
        yield Machine(database)


def failing(error):
    def fail():
        raise error

    return fail


def test_it_is_done_once_a_night_in_the_owners_zone_and_caught_up_once(machine, tables):
    tables.rows("UPDATE owners SET timezone = 'America/New_York'")
    assert machine.later(hours=11) == []
    assert machine.later(hours=2) == ["ada"]
    machine.restart()
    assert machine.later(hours=10) == ["ada"]
    assert machine.later(days=9) == machine.later(minutes=5) == ["ada"] * 2


def test_each_night_adds_one_snapshot_with_every_owners_counts(machine, tables):
    machine.later(minutes=1)
    tables.rows("INSERT INTO owners (id) VALUES ('bob')")
    for _ in range(48):
        machine.later(hours=1)
    taken = tables.column("SELECT facts FROM snapshots WHERE kind = 'nightly' ORDER BY id")
    assert [sorted(facts["owners"]) for facts in taken] == [["ada"], *[["ada", "bob"]] * 2]
    assert taken[-1]["owners"]["ada"] == {"turns": 0, "memories": 0, "edges": 0, "discovered": 0}


def test_it_waits_for_the_chat_and_goes_on_afterwards(machine):
    machine.busy = True
    assert machine.later(days=1) == []
    machine.busy, machine.task = False, failing(CancelledError("gave way"))
    assert machine.later(minutes=1) == machine.work.problems == []
    machine.task = None
    assert machine.later(minutes=1) == ["ada"]


@pytest.mark.parametrize(
    ("error", "told"),
    [(UnavailableError("Ollama is down."), "Ollama is down."), (KeyError("kayak"), "KeyError.")],
)
def test_a_failure_is_shown_and_tried_again(machine, error, told):
    machine.task = failing(error)
    machine.later(days=1)
    (problem,) = machine.work.problems
    assert f"The nightly tidying failed, and will be tried again: {told}" in problem
    machine.task = None
    assert machine.later(minutes=2) == []
    assert (machine.later(minutes=30), machine.work.problems) == (["ada"], [])


def test_a_second_worker_leaves_a_running_task_alone(machine):
    other = Machine(machine.database)
    machine.task = lambda: other.later(days=1)
    assert machine.later(days=1) == ["ada"]
    assert other.later(minutes=1) == []


def test_the_service_wonders_at_night_and_takes_a_snapshot(
    start_service, ollama, tables, monkeypatch
):
    monkeypatch.setattr("oogway.growth.nightly._BETWEEN_LOOKS", timedelta(seconds=0.1))
    CuriosityModel(ollama).links(LEAVES, SALT, IDEA)
    with start_service() as api:
        api.say(LEAVES)
        api.say(SALT)
        api.embedded()
        assert api.proposals() == []
        tables.rows("UPDATE owners SET created_at = now() - interval '3 days'")
        eventually(lambda: len(tables.rows("SELECT * FROM nights")) == 3)
        assert [proposal["text"] for proposal in api.proposals()] == [IDEA]
    assert tables.column("SELECT kind FROM snapshots") == ["nightly"]
