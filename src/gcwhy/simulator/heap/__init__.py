"""HotSpot's Serial and Parallel heaps.

    +----------------------+--------+--------+----------------------------+
    | eden  [TLAB][TLAB].. |  from  |   to   |            old             |
    +----------------------+--------+--------+----------------------------+
      new objects            survivors, by age   promoted and very large objects

`policy` and `adaptive` are the collectors' decisions, as pure functions of plain numbers. The other modules are
a heap of objects that asks them.
"""
