"""Put a throw right by ear."""

HOLD_SECONDS = 1.6


def put_right(play, wanted, asker=1, second=2, reaction=0.5):
    """Hold NO, agree, and press YES on hearing each of the `wanted` words, or one of a tuple of them.

    Gives the presses and the seconds.
    """
    play.heard()
    began = play.now
    heard = len(play.lines)
    play.press([asker], False, HOLD_SECONDS)
    for seat, words in [(second, "Take back"), *((asker, words) for words in wanted)]:
        while not (found := [said for said in play.lines[heard:] if _asks(said.text, words)]):
            assert play.now < began + 60, f"Never heard {words}: {play.said()[-8:]}"
            play.wait(0.05)
        play.wait(max(0, found[0].at + play.table.announcer.length_of(found[0]) + reaction - play.now))
        while not play.referee.buttons.are_ready(seat):
            play.wait(0.05)
        heard = len(play.lines)
        play.press([seat], True)
    return 2 + len(wanted), play.now - began


def _asks(text, words):
    return text.endswith("?") and any(one in text for one in ([words] if isinstance(words, str) else words))
