"""The report: its figures, in the terminal and in a browser."""

import re
from dataclasses import replace
from datetime import UTC, datetime, timedelta

import pytest

from oogway.domain.proposals import Draft
from oogway.growth.integrity import FOUND
from oogway.growth.report import sections
from oogway.growth.report.parts import estimate
from oogway.growth.report.sections import Fate
from oogway.growth.router_calibration import Judged
from oogway.review import proposals, verdicts
from oogway.review.decisions import Decision
from oogway.store import snapshots
from tests.support.page import chromium
from tests.support.standin import OTHER

MARCH = datetime(2026, 3, 3, tzinfo=UTC)
HOSTILE = '<img src="x"><script>document.title="hit"</script>'


def check_integrity(probe_cli, passed):
    checks = {
        FOUND: {"passed": passed, "of": 4},
        HOSTILE: {"passed": 4, "of": 4},
    }
    with probe_cli.database.transaction() as connection:
        facts = {"model": HOSTILE, "seed": 1, "cases": 4, "checks": checks}
        snapshots.add(connection, "integrity", facts)


def row(output, start):
    (line,) = re.findall(rf"^{re.escape(start)}.*", output, re.MULTILINE)
    return re.split(r"  +", line.strip())[1:]


@pytest.mark.parametrize(
    ("hits", "of", "low", "high"),
    [(0, 10, 0, 0.3085), (5, 10, 0.1871, 0.8129), (2, 2, 0.1581, 1), (81, 263, 0.2527, 0.3676)],
)
def test_the_interval_of_a_share_is_the_exact_binomial_one(hits, of, low, high):
    found = estimate([1] * hits + [0] * (of - hits))
    assert (found.low, found.high) == pytest.approx((low, high), abs=0.01)


def test_two_probes_that_agree_prove_no_gain_but_fourteen_do():
    assert estimate([1, 1], least=-1).low < 0 < estimate([1] * 14, least=-1).low
    assert estimate([0.5, 1, -0.25], least=-1) == estimate([1, -0.25, 0.5], least=-1)


def test_calibration_gives_the_curve_and_the_brier_score_over_time():
    cases = [Judged(MARCH, 0.9, {}, held, "probe") for held in (True, True, False)]
    cases += [Judged(MARCH + timedelta(days=100), c, {}, c > 0.5, "outcome") for c in (0.1, 1.0)]
    section = sections.calibration(cases, UTC, "")
    assert section.figure == f"{(0.01 + 0.01 + 0.81 + 0.01 + 0) / 5:.3f}"
    curve = [(p.x, p.y) for p in section.plots[0].series["Held"]]
    assert curve == [(0.1, 0), (pytest.approx(0.925), 0.75)]
    assert section.tables[1].rows == [["2026-03", "3", "0.277"], ["2026-06", "2", "0.005"]]


def test_yield_is_accepted_of_proposed_connections_by_period():
    fates = [Fate(MARCH, "connection", s) for s in ("accepted", "rejected", "lapsed", "pending")]
    fates += [Fate(MARCH + timedelta(days=7), type, "accepted") for type in ("edge", "memory")]
    section = sections.connection_yield(fates, UTC, False)
    assert (section.figure, section.finding[:25]) == ("25%", "of 4 connections accepted")
    assert [cells[:-1] for cells in section.tables[0].rows] == [
        ["2026-03-02", "Connections", "4", "1", "1", "1", "1"],
        ["2026-03-09", "Links", "1", "1", "0", "0", "0"],
    ]


def test_an_empty_report_says_what_to_run_and_junk_is_rejected_of_reviewed(probe_cli):
    with probe_cli.database.transaction() as connection:
        snapshots.add(connection, "baseline", {"counts": {}})
    empty = probe_cli.run("report", "--out", probe_cli.home / "empty.html")
    for command in ("probes run", "integrity", "curiosity run", "review"):
        assert f"`oogway {command}`" in empty
        assert f"<code>oogway {command}</code>" in (probe_cli.home / "empty.html").read_text()
    assert "ends in .html" in probe_cli.refused("report", "--out", probe_cli.home / "notes.txt")

    choices = {"Kilns hum.": "accept", "Clay dries.": "reject", "Glaze runs.": "reject"}
    with probe_cli.database.transaction() as connection:
        now = Decision(connection, "ada", "cli")
        long_ago = replace(now, process="distil", actor="model", at=now.at - timedelta(days=30))
        for text in (*choices, "Wheels turn."):
            proposal = proposals.propose(long_ago, Draft(text=text, said_at=MARCH))
            if text in choices:
                verdicts.decide(now, proposal, choices[text])
    assert re.search(
        "Junk rate: 67% of 3 reviewed .*; 1 lapsed unreviewed", probe_cli.run("report")
    )


def test_the_report_of_a_run_in_the_terminal_and_in_a_browser(probe_cli, ollama):
    with probe_cli.database.transaction() as connection:
        snapshots.record_baseline(connection, {}, {})
    probe_cli.say("clay", "Clay is heavy.")
    probe_cli.freeze()
    probe_cli.run("probes", "run", "--as-of", "baseline")
    probe_cli.run("probes", "run")
    ollama.distiller.others.append(lambda request: {"grade": "right"})
    probe_cli.run("probes", "score", "--by", OTHER)
    for passed in (1, 3):
        check_integrity(probe_cli, passed)

    output = probe_cli.run("report")
    assert "Continuity gain: +67 points in retrieval" in output
    assert row(output, "Condition") == ["Retrieval", "Provenance", "Your scores", "Model's scores"]
    assert row(output, "Memory off, reference off") == ["33% of 3", "33% of 3", "-", "100% of 3"]
    assert f"by {OTHER}, not by a person" in output
    assert "Revision integrity: 88% of 8 checks passed" in output
    assert row(output, "Now") == ["3", "0", "0", "0"]

    probe_cli.tables.rows(
        """INSERT INTO probe_scores SELECT owner, a.id, a.id, NULL, memory::int, now()
           FROM probe_answers a WHERE reference AND id NOT LIKE '%:3:_'"""
    )
    file = probe_cli.home / "report.html"
    output = probe_cli.run("report", "--out", file)
    assert re.search(r"gain: \+50 points by your scores \(-\d+ to \+\d+\), on 2 probes", output)
    assert "You have scored 4 of its 12 answers" in output
    assert not re.search("kiln|Brunhilde|celadon", file.read_text() + output, re.IGNORECASE)
    with chromium() as browser:
        page, fetched = browser.new_page(viewport={"width": 380, "height": 700}), []
        page.on("request", lambda request: fetched.append(request.url))
        page.goto(file.as_uri())
        assert fetched == [file.as_uri()]
        assert page.locator("script, img").count() == 0
        assert HOSTILE in page.locator("#part1").inner_text()
        over_time = page.get_by_role("img", name="Gain over time")
        assert over_time.locator(".mark").count() == over_time.locator(".interval").count() == 8
        assert page.evaluate("document.documentElement.scrollWidth") <= 380


def test_the_starter_set_runs_in_a_store_apart(probe_cli):
    check_integrity(probe_cli, 4)
    before = probe_cli.tables.dump()
    assert "with 56 answers" in probe_cli.run("probes", "run", "--starter")
    output = probe_cli.run("report", "--starter")
    assert probe_cli.tables.dump() == before
    assert "invented history that a model wrote" in output
    assert re.search("in retrieval .* on 14 probes", output)
    assert "Revision integrity: 100%" in output
    assert "nobody's" in probe_cli.refused("report", "--starter", "--owner", "ada")
