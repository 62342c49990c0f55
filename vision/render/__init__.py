"""Draw dice on tables: the training scenes, and the tray of the demo."""
