"""What the page may ask of the hub, and the JSON that it gets."""
