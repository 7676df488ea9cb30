"""The PyScript worker's entry point."""

from sitecustomize import mount_app

mount_app()

from shashki.web.platform import worker  # noqa: E402

call, install, install_rest = worker.call, worker.install, worker.install_rest
read, install_extra = worker.read, worker.install_extra
__export__ = ["call", "read", "install", "install_rest", "install_extra"]
