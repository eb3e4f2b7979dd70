"""The generator: a process of its own that holds the narrator for other processes."""
