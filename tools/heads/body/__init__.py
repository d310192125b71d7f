"""The body under the head: a dress form, the clothes on it, and hands and shoes."""
