"""The keys that only version 1 wrote. Every start looks for them, so `core` ships them."""

STUDIES, MARKERS, OPEN_ROOMS = "studies/", "unfinished/", "open-rooms/"
#: In local storage.
PARKED = "shashki.parked."
