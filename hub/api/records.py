"""Answer the page about past games: the list, the records, recaps, the spreadsheet and backups."""

from collections.abc import Mapping

from hub.api import requests
from hub.api.answering import Denied
from hub.api.host_settings import HostSettings
from hub.api.presenter import Presenter
from hub.games import GAMES
from hub.games.lines import Line, line
from hub.games.refusals import Refused
from hub.games.view import Json, Recap
from hub.inbox import Inbox
from hub.language.catalogue import Catalogue
from hub.records import backup
from hub.records.history import History, find_game, merge, strike
from hub.records.spreadsheet import as_csv
from hub.records.standings import PlayerRecord, Scope, spellings, standings
from hub.referee.referee import Referee
from hub.store.journal import Journal
from hub.store.results import Result
from hub.store.step import UnknownGame
from web.hub import Allowed, Download, Upload, route

GAMES_A_PAGE = 200
BACKUP = Upload(backup.MOST_BYTES, "refused.backup_size")


class RecordsApi:
    """The routes for past games. The journal is read on the table's thread, and all else is done off it."""

    def __init__(self, inbox: Inbox, journal: Journal, catalogue: Catalogue, host_settings: HostSettings) -> None:
        self._inbox = inbox
        self._journal = journal
        self._catalogue = catalogue
        self._host_settings = host_settings

    @route("GET", "/api/past", Allowed.ANYONE)
    def past_games(self, language: str, skip: int) -> Json:
        catalogue = self._catalogue.for_a_reader_of(language)
        history, has_lost_some = self._inbox.call(self._read)
        known = [result for result in history.results if result.placings is not None]
        unknown = [result for result in history.results if result.placings is None]
        notes = [line("shelf.unknown", game=result.game, day=result.day) for result in unknown]
        if has_lost_some:
            notes.append(line("shelf.lost"))
        page = known[skip : skip + GAMES_A_PAGE]
        return {
            "games": [_summary(catalogue, result) | {"is_struck": result.uid in history.struck} for result in page],
            "has_more": len(known) > skip + GAMES_A_PAGE,
            "notes": [catalogue.show(note) for note in notes],
            **_tables(catalogue, history, standings(history, self._journal.calendar.now())),
        }

    @route("GET", "/api/past/<int:number>", Allowed.ANYONE)
    def recap(self, number: int, language: str) -> Json:
        """A game that was ended early keeps its secrets."""
        catalogue = self._catalogue.for_a_reader_of(language)
        try:
            game = self._inbox.call(lambda _: find_game(self._journal, number))
        except Refused as refusal:
            raise Denied(404, refusal.why) from refusal
        step = game.opened()
        if isinstance(step, UnknownGame) or step.rules is None:
            raise Denied(404, line("refused.no_recap"))
        if step.is_under_way and step.rules.has_secrets:
            recap = Recap((line("recap.player"),), tuple((player.who,) for player in step.view.players))
        else:
            recap = step.rules.recap(step.state)
        note = line("shelf.is_a_trial") if game.is_trial else None
        if step.is_under_way:
            note = line("shelf.was_not_finished")
        return (
            _summary(catalogue, game.result())
            | Presenter(catalogue).recap(recap)
            | {"note": note and catalogue.show(note)}
        )

    @route("GET", "/api/past.csv", Allowed.ANYONE)
    def spreadsheet(self) -> Download:
        history, _ = self._inbox.call(self._read)
        return Download(as_csv(history, self._catalogue.show), "text/csv", "mafia-hub-games.csv")

    @route("POST", "/api/strike", Allowed.HOSTS)
    def strike(self, referee: Referee, body: requests.Strike) -> None:
        strike(self._journal, body.number, is_struck=body.is_struck)

    @route("POST", "/api/merge", Allowed.HOSTS)
    def merge(self, referee: Referee, body: requests.Merge) -> None:
        merge(self._journal, body.player, body.into)

    @route("GET", "/api/backup", Allowed.HOSTS)
    def backup(self) -> Download:
        packed = backup.pack(*self._inbox.call(lambda _: backup.gather(self._journal)))
        return Download(packed, "application/octet-stream", "mafia-hub.backup")

    @route("POST", "/api/restore", Allowed.HOSTS, BACKUP)
    def restore(self, upload: bytes) -> Json:
        try:
            unpacked = backup.unpack(upload)
        except backup.BadBackup as error:
            raise Denied(400, line("refused.backup", detail=str(error))) from error

        def restore(referee: Referee) -> int:
            if referee.table.playing:
                raise Refused(line("refused.pause_first"))
            added = backup.restore(unpacked, self._journal)
            self._host_settings.recall_options()
            referee.table.recall_spellings()
            referee.language.recall()
            return added

        added = self._inbox.call(restore)
        return {"added": added, "known": len(unpacked.games) - added}

    def _read(self, referee: Referee) -> tuple[History, bool]:
        history = History.of(self._journal)
        referee.table.mend_past()
        return history, self._journal.past.has_lost_some


def _summary(catalogue: Catalogue, result: Result) -> Json:
    placings = result.placings or ()
    if winners := [one.who for one in placings if one.has_won]:
        end = line("shelf.won_by", winners=winners)
    else:
        end = line("shelf.no_winner") if result.is_finished else line("shelf.not_finished")
    day = result.day or catalogue.show(line("shelf.undated"))
    return {
        "number": result.number,
        "day": day,
        "title": catalogue.show(line(f"title.{result.game}")),
        "summary": catalogue.show(line("shelf.summary", day=day, players=len(placings), end=end)),
        "is_finished": result.is_finished,
    }


def _tables(catalogue: Catalogue, history: History, tables: Mapping[Scope, list[PlayerRecord]]) -> Json:
    names = {key: catalogue.show(who) for key, who in spellings(history).items()}

    def rows(scope: Scope) -> list[Json]:
        return [{"name": names.get(one.player, one.player), **vars(one)} for one in tables.get(scope, [])]

    scopes = [scope for game in ("", *GAMES) for scope in sorted(tables) if scope.game == game and scope != Scope()]
    merged = [(player, into) for player, into in history.merged.items() if player in names and into in names]
    return {
        "records": rows(Scope()),
        "tables": [{"title": catalogue.show(_title(scope)), "records": rows(scope)} for scope in scopes],
        "merged": [{"player": player, "name": names[player], "into": names[into]} for player, into in merged],
    }


def _title(scope: Scope) -> Line:
    if scope.is_tonight:
        return line("shelf.tonight")
    game = line(f"title.{scope.game}")
    return line("shelf.by_side", game=game, side=line(f"role.{scope.side}.title")) if scope.side else game
