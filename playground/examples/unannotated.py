# No annotations here. The types come from what is assigned, passed and returned.
from collections import Counter
from datetime import datetime
from pathlib import Path


def visits():
    for line in Path("access.log").read_text().splitlines():
        time, _, path, status = line.split()  # 09:12 GET /menu 200
        yield datetime.strptime(time, "%H:%M"), path, int(status)


def first_failure():
    for when, path, status in visits():
        if status >= 500:
            return when, path
    return None


def top(counts):
    return counts.most_common(1)[0]


failure = first_failure()

# The same function gives each call its own type.
busiest = top(Counter(when.hour for when, _, _ in visits()))
favourite = top(Counter(path for _, path, _ in visits()))
