"""Where pictures come from: cameras, video files, picture files and the rendered tray."""
