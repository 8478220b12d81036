"""Documents put into the library without the command, which would embed them at once."""

from oogway.reference import ingest
from oogway.store.database import Database


def add_documents(database_url, folder, *texts):
    """One file for each text."""
    with Database(database_url) as database, database.apart() as connection:
        for text in texts:
            file = folder / f"{len(list(folder.iterdir()))}.txt"
            file.write_text(text)
            ingest.add_file(connection, file, ingest.Wanted(), lambda _: None)
