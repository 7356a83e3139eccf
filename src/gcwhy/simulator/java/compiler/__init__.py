"""Turns a Java method into a Python function. Each module adds one layer to the class of the one before:

emitter < conversions < names < calls < creation < operators < expressions < statements < methods

No text of the program reaches the Python source: names become slot and field numbers, and strings become entries
in the machine's table of constants.
"""
