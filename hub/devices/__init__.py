"""A supervisor for each device, which opens it and reports when it fails."""
