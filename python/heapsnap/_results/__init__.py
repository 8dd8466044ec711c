"""The plain values that analyses answer with."""
