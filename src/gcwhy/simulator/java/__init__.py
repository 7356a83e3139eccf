"""Runs a Java program against a simulated heap.

`source` parses, `classes` declares, `compiler` turns each method into a Python function, and `machine` runs them.
The part of the JDK that programs may use is Java too, in `library/`, so that it allocates as the real one does.
"""
