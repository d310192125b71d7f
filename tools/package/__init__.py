"""Builds the app to double-click, and checks it. See docs/app.md."""
