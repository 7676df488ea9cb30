"""One folder for each feature, named as in `app`."""
