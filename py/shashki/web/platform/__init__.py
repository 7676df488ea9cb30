"""The browser's services: storage, the worker, downloads and sound."""
