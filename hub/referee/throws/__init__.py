"""From dice that were seen or typed in to a scored throw."""
