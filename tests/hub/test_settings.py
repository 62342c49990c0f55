import pytest

from hub.commands.options import checked_settings as load
from hub.errors import HubError

TEXT = '[seats]\nkind = "expander"\ncount = 10\n\n[options.mafia]\nday_seconds = 120\n'


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r", "\n\n"])
def test_settings_read_the_same_however_they_were_saved(tmp_path, encoding, ending):
    (file := tmp_path / "hub.toml").write_bytes(TEXT.replace("\n", ending).encode(encoding))
    settings = load(file)
    assert (settings.seats.count, settings.options) == (10, {"mafia": {"day_seconds": 120}})


def test_the_command_line_wins(tmp_path):
    (file := tmp_path / "hub.toml").write_text(TEXT)
    settings = load(file, {"seats.kind": "mock", "web.port": None})
    assert (settings.seats.kind, settings.web.port) == ("mock", 8080)


def test_pins_can_be_moved(tmp_path):
    (file := tmp_path / "hub.toml").write_text("[seats]\nyes = [2, 3]\nno = [4, 5]\nlight = [20, 21]")
    assert load(file).seats.pins.light == (20, 21)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("[seats]\ncuont = 3", "no setting 'seats.cuont'. Did you mean 'seats.count'"),
        ("port = 80", "Did you mean 'web.port'"),
        ('seats = "direct"', r"write \[seats\]"),
        ("[seats]\ncount = 9", 'seats.count is 9.*room for 8.*"expander"'),
        ('[seats]\nkind = "expander"\ncount = 11\naddresses = [0x20, 0x21]', "room for 10.*seats.addresses"),
        ("[seats]\nyes = [5, 17]", "Pin 17 is used twice, in seats.yes and seats.light"),
        ("[seats]\nlight = [2]", "seats.light cannot use pin 2"),
        ("[seats]\nyes = [40]", "seats.yes cannot be 40"),
        ('[seats]\nkind = "expander"\nyes = [15]', "seats.yes cannot use pin 15"),
        ('[speaker]\nvolume = "loud"', "speaker.volume cannot be .loud"),
        ("[options.mafia]\nday_second = 9", "options.mafia.*Did you mean 'day_seconds'"),
        ('language = "xx"', "language"),
        ("format = 2", "newer release"),
        ("[seats]\nkind = direct", "line 2"),
    ],
)
def test_a_wrong_setting_is_refused_by_name(tmp_path, text, words):
    (file := tmp_path / "hub.toml").write_text(text)
    with pytest.raises(HubError, match=words):
        load(file)
