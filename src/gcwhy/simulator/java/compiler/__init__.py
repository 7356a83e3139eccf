"""Turns a Java method into a Python function.

Each module is a set of plain functions for one part of the language. They all take a `MethodContext`, which collects
the lines of Python. Start at `methods.compile_method`: it walks the body's `statements`, and finds the function for
each kind of expression in one table.

No text of the program reaches the Python source: names become slot and field numbers, and strings become entries
in the machine's table of constants.
"""
