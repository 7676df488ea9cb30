"""HTML, widgets, layout, the status line and the sentences that screens share."""
