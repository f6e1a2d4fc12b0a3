"""Cases for the built-in rewrites. Each module has a list CASES; test_rewrites.py runs them."""
