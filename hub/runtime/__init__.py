"""A running hub: its wiring, its ports and its main loop."""
