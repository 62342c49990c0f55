"""Wired seats."""
