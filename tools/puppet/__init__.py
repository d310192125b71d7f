"""Builds Tansy, the felt puppet, from code alone. Millimetres; +X is its left, +Y is up and it faces +Z."""
