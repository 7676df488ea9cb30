"""Nostr relays and WebRTC connections as carriers of opaque text frames.

Nothing here waits or does I/O. A `Transport` supplies the sockets, and users call `tick` a few
times a second. docs/dev/network.md describes the policy.
"""
