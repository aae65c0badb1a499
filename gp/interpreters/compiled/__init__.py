"""The compiled path: trees are data to one interpreter a language. Importing these modules imports Numba."""
