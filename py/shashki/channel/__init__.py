"""Channels: signed slots that several members share under one secret. Nothing here does I/O."""
