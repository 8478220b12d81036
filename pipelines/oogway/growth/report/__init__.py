"""The report on whether Oogway develops. It holds figures, and no word of any chat or probe."""
