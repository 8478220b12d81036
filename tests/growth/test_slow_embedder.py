import time

from oogway.cli import probe_runs
from oogway.inference.calibration import STATEMENTS
from oogway.recall import query_vectors


def test_a_run_of_probes_waits_for_an_embedder_that_is_slow_to_load(potter, ollama, monkeypatch):
    def slowly(text):
        if text.endswith(STATEMENTS[0]):
            time.sleep(query_vectors._EMBEDDING_WAIT_SECONDS + 1)

    potter.freeze()
    monkeypatch.setattr(probe_runs, "_TRIES", 1)
    ollama.refusal = slowly
    assert "The run is finished" in potter.run("probes", "run")
