"""The referee: rules, journal, narration and commands."""
