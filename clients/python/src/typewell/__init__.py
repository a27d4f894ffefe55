"""The type of any Python expression."""
