"""HotSpot's Serial and Parallel heaps.

    +----------------------+--------+--------+----------------------------+
    | eden  [TLAB][TLAB].. |  from  |   to   |            old             |
    +----------------------+--------+--------+----------------------------+
      new objects            survivors, by age   promoted and very large objects

The collectors' decisions are in `hotspot.policy`. This package is a heap of objects that asks them.
"""
