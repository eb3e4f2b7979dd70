"""Writes results, snapshots and history in formats that other programs read."""
