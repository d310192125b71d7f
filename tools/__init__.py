"""Builders and measurements. Not installed."""
