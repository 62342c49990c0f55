"""What is kept on disk: the journal, and the rest of the data folder."""
