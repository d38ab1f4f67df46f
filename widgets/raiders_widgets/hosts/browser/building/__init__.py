"""`raiders site`: writes the static edition. None of this runs in a browser, but for `static`."""
