"""Hot loops: skipping rounds that are all alike, and escape analysis.

A loop such as `for (int i = 0; i < 100_000_000; i++) new User();` would take minutes in Python. So once a loop is hot,
`probe` watches two of its rounds. The first shows which numbers change, and by how much. In the second those numbers
are `linear` values, which find out for how many rounds every comparison will come out the same. If the rounds do
nothing else but allocate, `forward` skips them and has the heap use up eden in one go.

The same probes show which objects never leave their round, and those are the ones that `escape` removes.
"""
