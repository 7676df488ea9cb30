"""The PyScript worker's entry point."""

from shashki.web.platform.worker import call, install, install_rest

__export__ = [call.__name__, install.__name__, install_rest.__name__]
