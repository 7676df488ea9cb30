"""The PyScript worker's entry point."""

from shashki.web.platform.worker import call, install

__export__ = [call.__name__, install.__name__]
