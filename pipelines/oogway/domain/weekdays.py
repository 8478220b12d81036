"""The names of the days of the week."""

import re

WEEKDAYS = re.findall(r"\w+", "monday tuesday wednesday thursday friday saturday sunday")
