"""`python -m hub` is `mafia-hub`."""

from hub.commands import main

main()
