"""The screens of private rooms, and their link to the friend."""
