"""Games that are over in one throw, and the records as a page gets them."""


def won_by(hub, winner, *losers):
    options = {"first_seat": 1, "dice": 1, "scoring": "most_wins", "rounds": 1}
    hub.act("start", game="dice", players=[winner, *losers], options=options)
    hub.act("throw", faces=[1])


def records(hub, title=None):
    past = hub.ok("/api/past", key=None)
    table = next(table for table in past["tables"] if table["title"] == title) if title else past
    return {record["name"]: (record["played"], record["won"]) for record in table["records"]}
