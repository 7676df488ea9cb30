"""The PyScript worker's entry point."""

from sitecustomize import mount_app

mount_app()

from shashki.web.platform.worker import call, install, install_rest  # noqa: E402

__export__ = [call.__name__, install.__name__, install_rest.__name__]
