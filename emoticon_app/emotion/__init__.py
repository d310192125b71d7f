"""Plutchik's wheel and Russell's circumplex."""
