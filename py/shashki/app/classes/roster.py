"""Who is in a class."""

from __future__ import annotations

from shashki.club.names import distinct_names
from shashki.store.records.classes import Classroom


def pupil_ids(classroom: Classroom) -> dict[str, list[str]]:
    """For each pupil, their own id and those that have been merged into it."""
    found: dict[str, list[str]] = {}
    for key in classroom.roster:
        chain = [key]
        while (into := classroom.roster[chain[-1]].merged_into) in classroom.roster.keys() - chain:
            chain.append(into)
        # Two devices may have merged two pupils into each other.
        root = min(chain[chain.index(into) :]) if into in chain else chain[-1]
        found.setdefault(root, []).append(key)
    return found


def pupil_names(classroom: Classroom, *, removed: bool = False) -> dict[str, str]:
    """By id, in the order of the names. Pupils of one name are numbered."""
    roster = classroom.roster
    keys = [key for key in pupil_ids(classroom) if roster[key].removed == removed]
    keys.sort(key=lambda key: (_alphabetical(roster[key].name), key))
    return dict(zip(keys, distinct_names([roster[key].name or "?" for key in keys]), strict=True))


def _alphabetical(name: str) -> str:
    """Unicode has ё and the Kazakh letters after я."""
    places = dict(zip("ёәғқңөұүһі", "еагкноуухы", strict=True))
    return "".join(f"{places[each]}\uffff" if each in places else each for each in name.casefold())
