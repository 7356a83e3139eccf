"""The G1 collector. Its heap is one row of equal regions, each of which serves one space at a time.

+---+---+---+---+---+---+---+---+---+---+
| H > > | O | O |   |   | S | E | E | E |    old and humongous from the bottom, young from the top
+---+---+---+---+---+---+---+---+---+---+
"""
