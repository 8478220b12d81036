"""Whether Oogway develops, in figures. The report holds no word of any chat, probe or answer."""
