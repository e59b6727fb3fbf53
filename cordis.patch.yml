# What `dsh plugin add` loads.
- insert: [{ id: stalegreen, name: stalegreen/dsh }]
