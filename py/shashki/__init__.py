"""Russian draughts in pure Python. Start with `shashki.rules` and `shashki.notation`."""

__all__ = ["__version__"]
__version__ = "0.1.0"
