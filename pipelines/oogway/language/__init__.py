"""The one reading of text: clauses, speakers, acts, negation, change, dates and secrets."""
