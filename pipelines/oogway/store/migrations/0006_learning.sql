-- Learning from use.

-- What the router chose, how sure it was that memory held the answer, and from what signals.
ALTER TABLE trails ADD route text, ADD confidence real, ADD signals jsonb;

-- What the owner made of an answer. An answer has at most one thumb.
CREATE TABLE outcomes (
    owner text NOT NULL,
    trail_id text NOT NULL,
    kind text NOT NULL CHECK (kind IN ('up', 'down', 'corrected')),
    at timestamptz NOT NULL,
    PRIMARY KEY (owner, trail_id, kind),
    FOREIGN KEY (owner, trail_id) REFERENCES trails ON DELETE CASCADE
);

-- Each item's share in an outcome. The cited ones share it or, if none was cited, all do.
CREATE VIEW credits AS
SELECT o.owner, o.trail_id, o.kind, o.at, i.marker, i.type, i.chat_id, i.item_id, i.version, i.share
FROM outcomes o CROSS JOIN LATERAL (
    SELECT *, 1.0::real / count(*) OVER () AS share FROM (
        SELECT *, bool_or(cited) OVER () AS any_cited FROM trail_items
        WHERE (owner, trail_id) = (o.owner, o.trail_id)) given
    WHERE cited OR NOT any_cited) i;

-- Each fit of the router to an owner's outcomes and probes. The latest is in force.
CREATE TABLE calibrations (
    owner text NOT NULL REFERENCES owners,
    at timestamptz NOT NULL,
    examples integer NOT NULL,
    weights jsonb NOT NULL,
    PRIMARY KEY (owner, at)
);

-- The nightly tasks that were done, so that each is done once a night by one worker.
CREATE TABLE nights (
    owner text NOT NULL REFERENCES owners ON DELETE CASCADE,
    task text NOT NULL,
    done_at timestamptz NOT NULL,
    PRIMARY KEY (owner, task)
);
