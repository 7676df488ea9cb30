"""The screens under Play."""
