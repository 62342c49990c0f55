"""Past games as people use them: standings, a spreadsheet, and a backup."""
