"""Cameras in, readings out. Frames never leave this package, only readings and JPEG bytes."""
