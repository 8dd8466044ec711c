"""A loaded heap: snapshots, their nodes and their references."""
