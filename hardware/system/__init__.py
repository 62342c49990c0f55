"""The computer itself: its Wi-Fi and its power."""
