"""The one door for every action. It has no thread and no clock."""
