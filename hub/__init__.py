"""The application: rules, storage, speech, devices and commands. docs/architecture.md has a map."""
