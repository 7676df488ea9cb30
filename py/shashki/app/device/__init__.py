"""What kind of browser this is, and the advice that follows from it."""
