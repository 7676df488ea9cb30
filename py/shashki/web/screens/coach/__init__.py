"""The coached game, and the coach's facts put into words."""
