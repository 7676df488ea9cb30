"""A download that an `import` statement can wait for."""

from __future__ import annotations

from js import XMLHttpRequest

_OK = 200


def download_now(url: str) -> bytes:
    request = XMLHttpRequest.new()
    request.open("GET", url, False)
    # A page may not ask for bytes synchronously. This charset maps each byte to one character.
    request.overrideMimeType("text/plain; charset=x-user-defined")
    request.send()
    if request.status != _OK:
        raise ImportError(f"{url}: HTTP {request.status}")
    text: str = request.responseText
    return text.encode("utf-16-le")[::2]
