"""The static site: the same lessons and screens, run by Pyodide in the visitor's browser."""
