"""Train the nets on drawn scenes. Needs the `train` extra; the hub never imports it."""
