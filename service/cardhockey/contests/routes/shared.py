"""The routes that every kind of contest has, under its own path."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial, wraps
from typing import Any, Generic, cast

from flask import Response
from marshmallow import Schema
from orjson import Fragment

from cardhockey.accounts.rules.tokens import Scope
from cardhockey.contests.replies import (
    Roster,
    RosterAccount,
    RosterMember,
    RosterPreview,
    RosterReport,
    SignInLink,
)
from cardhockey.contests.routes import schemas
from cardhockey.contests.routes.names import SEEING, Names
from cardhockey.contests.rules.archives import MAX_FOLDER_BYTES
from cardhockey.contests.rules.refusals import NotAnEntrant, NotInvited, NotTheOrganiser
from cardhockey.contests.rules.state import S
from cardhockey.contests.use_cases import hand_ins, links, members
from cardhockey.contests.use_cases.enrolment import Enrolment, move
from cardhockey.contests.use_cases.kinds import Kind
from cardhockey.contests.use_cases.placing import Placement, notes_on, with_teams
from cardhockey.engine import Refusal, plain
from cardhockey.http import streaming
from cardhockey.http.calls import Call
from cardhockey.http.encoding import as_json
from cardhockey.http.links import url_of
from cardhockey.http.routing import GUARDS, Handler, Rendered, Reply, Upload, json_response, route
from cardhockey.http.schemas import Nothing
from cardhockey.ids import Entrant
from cardhockey.paging import Page
from cardhockey.refusals import RegistrationClosed, UploadsUnavailable
from cardhockey.replies import Model, moment
from cardhockey.service import Service
from cardhockey.submissions.routes import FILE

_KEY_BYTES = 300  # of memory, roughly
_DONE = {204: Reply("It is done.")}
_ROSTER = {
    201: Reply("An account a row.", {"application/json": Roster, streaming.CSV: None}),
    200: Reply("A preview.", {"application/json": RosterPreview, streaming.CSV: None}),
}
_LINKS = {
    201: Reply("A student a row.", {"application/json": Page[SignInLink], streaming.CSV: None})
}


@dataclass(frozen=True, kw_only=True)
class ContestRoutes(Generic[S]):
    """How one kind of contest is shown. `declare` makes its routes."""

    kind: Kind[S, Any]
    word: str  # in its paths
    tag: str
    closed: Sequence[type[Refusal]]  # why its members can no longer change
    full: type[Refusal]
    operations: Mapping[str, str]  # by handler, each id in openapi.yaml that is not HANDLER_in_WORD

    view: type[Model]
    summary: type[Model]
    list_query: type[Schema]
    invitations: type[Schema]
    entry: type[Model]
    folder_entry: Callable[..., Model]
    folder_report: Callable[..., Model]
    events: Callable[[list[Any], int], Model]

    names: Callable[[Service, S, str | None], Names]
    show: Callable[[Call, S], Rendered[Any]]
    show_page: Callable[[Service, Page[Any]], Page[Any]]
    show_entries: Callable[[Service, S, Names, Sequence[Entrant]], list[Any]]
    show_event: Callable[[S, Any], tuple[str, object]]

    @property
    def path(self) -> str:
        return f"/v1/{self.word}s/<{self.word}_id>"

    def route(self, method: str, path: str, **details: Any) -> Callable[[Handler], Handler]:
        """As `route`, for a handler that takes the ids in its path by position."""

        def declare(handler: Handler) -> Handler:
            @wraps(handler)
            def serve(call: Call, **ids: str) -> Any:
                return handler(call, *ids.values())

            if handler.__module__.startswith(__package__ or ""):  # each kind has one of these
                name = handler.__name__
                serve.__name__ = self.operations.get(name, f"{name}_in_{self.word}")
            serve.__doc__ = (handler.__doc__ or "").replace("contest", self.word)
            usual = {"tag": self.tag, "auth": "required", "scopes": ["organise"]}
            return route(method, path, **usual | details)(serve)

        return declare

    def action(self, name: str, **details: Any) -> Callable[[Callable[[Call, str], S]], Handler]:
        """A POST whose handler returns the changed contest. The reply is its view."""
        usual = {
            "resendable": True,
            "gated_by": f"{self.word}_id",  # or a class that joins at once would keep conflicting
            "body": Nothing,
            "example": {},
            "replies": {200: self.view},
        }

        def declare(change: Callable[[Call, str], S]) -> Handler:
            @self.route("POST", f"{self.path}/{name}", **usual | details)
            @wraps(change)
            def serve(call: Call, id_: str) -> Fragment:
                return self.shown(call, change(call, id_))

            return serve

        return declare

    def shown(self, call: Call, state: S) -> Fragment:
        """The view, without the ETag that a GET has."""
        return Fragment(self.show(call, state).body)

    def keep_private(self, call: Call, id_: str) -> None:
        """To a stranger a private contest is not there, unless they are joining an open one."""
        known, key = call.site.replies, ("not private", self.word, id_)
        if known.find(key):  # which never changes, and saves each of a crowd a second read
            return
        state = self.kind.get(call.service, id_)
        if state.terms.visibility != "private":
            known.keep(key, True, _KEY_BYTES)
        joins = call.request.method == "POST" and call.request.path.endswith(("/join", "/entries"))
        if not (joins and state.terms.registration == "open"):
            self.kind.require_reader(call.service, state, call.reader)

    def declare(self) -> None:
        GUARDS[f"{self.word}_id"] = self.keep_private
        _declare_contests(self)
        _declare_members(self)
        _declare_rosters(self)
        _declare_entries(self)


def scopes_over(call: Call, member: str, *own: Scope) -> Sequence[Scope]:
    """What a token needs to act on a member. For anyone but its own player, that is organising."""
    is_own = member.lower() in ("me", f"player:{call.player}")
    return [*own, "organise"] if is_own else ["organise"]


def _page_of(item: type) -> Any:
    return cast(Any, Page)[item]


def _declare_contests(it: ContestRoutes[S]) -> None:
    listing = partial(it.route, "GET", query=it.list_query, replies={200: _page_of(it.summary)})

    @listing(f"/v1/{it.word}s", auth="optional", scopes=())
    def list_public(call: Call) -> Page[Any]:
        """List the public contests, newest first."""
        return it.show_page(call.service, members.listed(call.service, it.kind, None, **call.query))

    @listing(f"/v1/me/{it.word}s", scopes=SEEING)
    def list_own(call: Call) -> Page[Any]:
        """List the contests that you organise, assist on, are in or are invited to."""
        page = members.listed(call.service, it.kind, call.player, **call.query)
        return it.show_page(call.service, page)

    gate = f"{it.word}_id"

    @it.route(
        "GET",
        it.path,
        auth="optional",
        scopes=SEEING,
        etag=True,
        gated_by=gate,
        replies={200: it.view},
    )
    def get(call: Call, id_: str) -> Rendered[Any]:
        """Get a contest's terms, progress and standings."""
        return it.show(call, it.kind.get(call.service, id_))

    @it.route("DELETE", it.path, replies=_DONE, refuses=[NotTheOrganiser, *it.closed])
    def delete(call: Call, id_: str) -> None:
        """Delete a contest, with its labels and real names, and its matches between bots."""
        it.kind.manage(call.service, call.caller, id_, it.kind.delete)


def _declare_members(it: ContestRoutes[S]) -> None:
    def action(name: str, *refuses: type[Refusal], **details: Any) -> Callable[[Handler], Handler]:
        return it.action(name, refuses=[*refuses, *it.closed], **details)

    def of_records(
        name: str, *refuses: type[Refusal], **details: Any
    ) -> Callable[[Handler], Handler]:
        usual = {"body": Nothing, "example": {}, "refuses": [*refuses, *it.closed]}
        return it.route("POST", f"{it.path}/{name}", replies=_DONE, **usual | details)

    @action("entrants", NotTheOrganiser, it.full, body=it.invitations, example={"entrants": ["me"]})
    def invite(call: Call, id_: str) -> S:
        """Invite players who have accounts already or, in a tournament, enter bots too."""
        decide = partial(it.kind.invite, call.service, named=call.body["entrants"])
        return it.kind.manage(call.service, call.caller, id_, decide)

    @action("join", NotInvited, it.full, scopes=["play", "bots"])
    def join(call: Call, id_: str) -> S:
        """Accept an invitation, or join an open contest."""
        return members.join(call.service, it.kind, call.caller, id_)

    @action(
        "withdraw",
        NotTheOrganiser,
        NotAnEntrant,
        body=schemas.Withdrawal,
        scopes=["play", "bots", "organise"],
    )
    def withdraw(call: Call, id_: str) -> S:
        """Decline an invitation or leave. The organiser can remove anyone."""
        named = call.body.get("entrant") or "me"
        call.require(*scopes_over(call, named, "play", "bots"))
        return members.withdraw(call.service, it.kind, call.caller, id_, named)

    @action("assistants", NotTheOrganiser, body=schemas.Assistants, example={"assistants": []})
    def name_assistants(call: Call, id_: str) -> S:
        """Say who the assistants are, in place of any earlier ones.

        They see labels, real names, entries and sources. They can make links, hand in folders, and
        rename or erase members.
        """
        named = call.body["assistants"]
        return members.name_assistants(call.service, it.kind, call.caller, id_, named)

    student = {"entrant": "s1001"}

    @action(
        "teams",
        NotTheOrganiser,
        NotAnEntrant,
        RegistrationClosed,
        it.full,
        body=schemas.TeamChoice,
        example=student | {"team": "Team 2"},
    )
    def move_student(call: Call, id_: str) -> S:
        """Move a student from a roster to another team, as one of the staff.

        Versions stay with the team that handed them in. A team that is left empty is withdrawn,
        and a student who was withdrawn is back.
        """
        named, team = call.body["entrant"], call.body["team"]
        return move(call.service, it.kind, call.caller, id_, named, team)

    @of_records(
        "rename",
        NotTheOrganiser,
        NotAnEntrant,
        body=schemas.NewMemberName,
        example=student | {"name": "Slapshot"},
    )
    def rename_member(call: Call, id_: str) -> None:
        """Give a member another public name, as one of the staff.

        A roster's account is renamed everywhere. Any other is renamed in this contest alone.
        """
        named, name = call.body["entrant"], call.body["name"]
        members.rename(call.service, it.kind, call.player, id_, named, name)

    @of_records("hide-names", NotTheOrganiser)
    def hide_names(call: Call, id_: str) -> None:
        """Make up a public name for everyone from a roster, and for late students too."""
        members.hide_names(call.service, it.kind, call.player, id_)

    @of_records("erase", NotTheOrganiser, NotAnEntrant, body=schemas.MemberChoice, example=student)
    def erase_member(call: Call, id_: str) -> None:
        """Remove a member, with their label, real name and source, as one of the staff.

        Results stay. An account that a roster opened is deleted, unless it is in use elsewhere.
        """
        members.erase(call.service, it.kind, call.player, id_, call.body["entrant"])


def _declare_rosters(it: ContestRoutes[S]) -> None:
    def admit(call: Call, id_: str) -> None:
        it.kind.staff(call.service, it.kind.get(call.service, id_)).require_organiser(call.player)

    @it.route(
        "POST",
        f"{it.path}/roster",
        resendable=True,
        query=schemas.RosterQuery,
        body=Upload(streaming.CSV, admit=admit),
        example="Student ID,Bot name\ns1001,Slapshot\ns1002,Hat Trick\n",
        replies=_ROSTER,
        refuses=[NotTheOrganiser, RegistrationClosed, it.full, *it.closed],
    )
    def enrol_roster(call: Call, id_: str) -> Response:
        """Open and enter an account for each student of a roster.

        The body is CSV or a workbook, as a platform exports it. A label that was sent before keeps
        its account, so the roster is safe to send twice. With `Accept: text/csv` the reply is CSV,
        and holds only the `items`.
        """
        choices = dict(call.query)
        preview, earlier = choices.pop("preview"), choices.pop("accounts_from", None)
        enrolment = Enrolment(call.service, it.kind, call.caller, id_, earlier)
        roster = enrolment.read(call.body, **choices)

        def reading(placed: Sequence[Placement]) -> tuple[Any, Any, Any, Any, Any, Any]:
            notes = notes_on(placed, carrying=bool(earlier), anonymous=choices["anonymous"])
            columns = roster.label_column, roster.name_column
            teams = roster.team_column, roster.likely_team_column
            return *columns, tuple(roster.skipped), (*roster.notes, *notes), *teams

        if preview:
            placed = enrolment.preview(roster.members)
            rows = tuple(
                RosterMember(
                    each.member.label,
                    (each.team or each).name,
                    each.source,
                    each.record.real_name or None,
                    each.team.record.label if each.team else None,
                )
                for each in placed
            )
            report = RosterPreview(rows, None, *reading(placed))
            return _table(call, report, RosterMember, "preview.csv", 200)
        state, accounts, placed = enrolment.enrol(roster)
        named = it.names(call.service, state, call.player).of
        names = {each.entrant: each.name for each in with_teams(placed)}
        names |= {who: each.name for who, each in named.items()}
        items = tuple(
            RosterAccount(
                label, names[member], who.partition(":")[2], member, token, real or None, team
            )
            for who, label, real, token, member, team in accounts
            if member in names
        )
        return _table(call, Roster(items, None, *reading(placed)), RosterAccount, "tokens.csv", 201)

    @it.route(
        "POST",
        f"{it.path}/links",
        body=schemas.LinkRequest,
        example={},
        replies=_LINKS,
        refuses=[NotTheOrganiser, NotAnEntrant],
    )
    def make_links(call: Call, id_: str) -> Response:
        """Make a sign-in link for students from a roster, as one of the staff.

        A link works once, within 14 days, and for as long as the token that made it does. The
        student's feed tells of its use. With `Accept: text/csv` the reply is for a mail merge.
        """
        service, state = call.service, it.kind.get(call.service, id_)
        made = links.make(service, it.kind, call.actor, state, call.body.get("entrants"))
        named = state.enrolled.spread(it.names(service, state, call.player).of)
        rows = [
            SignInLink(
                student.label,
                student.real_name or None,
                student.address,
                url_of(f"/#/link/{code}?to={it.word}/{id_}"),
                code,
                moment(made.expires_at),
                student.entrant,
                named[student.entrant].name if student.entrant in named else "",
            )
            for student, code in made.codes.items()
        ]
        return _table(call, Page(rows, None), SignInLink, "links.csv", 201)


def _declare_entries(it: ContestRoutes[S]) -> None:
    def admit(call: Call, id_: str) -> None:
        hand_ins.admit_folder(call.service, it.kind, call.player, id_)

    def entries(call: Call, state: S, whose: Sequence[Entrant]) -> list[Any]:
        names = it.names(call.service, state, call.player)
        return it.show_entries(call.service, state, names, whose)

    @it.route(
        "POST",
        f"{it.path}/entries",
        resendable=True,
        scopes=["bots"],
        body=schemas.NewEntry,
        example={"submission": "kq3m7xw2c5dnr4tb6yfa"},
        replies={200: it.entry},
        refuses=[NotInvited, it.full, *it.closed],
    )
    def hand_in(call: Call, id_: str) -> object:
        """Hand in a submission, for the server to play in your place.

        This joins the contest if need be, and lets its staff read the source. Do not wait for the
        check: an entry counts from when it is received. If it is rejected, your earlier one stands.
        """
        service, named = call.service, call.body["submission"]
        received = service.now()  # on arrival, and not after a wait among the class
        with call.site.throttle.gate(f"POST {id_}"):
            state = hand_ins.hand_in(service, it.kind, call.caller, id_, named, received)
        return entries(call, state, [state.enrolled.member_for(f"player:{call.player}")])[0]

    @it.route("GET", f"{it.path}/entries", scopes=SEEING, replies={200: _page_of(it.entry)})
    def list_entries(call: Call, id_: str) -> Page[Any]:
        """List what the members have handed in.

        The staff get every member, in one page. Anyone else gets only their own entry.
        """
        state = it.kind.get(call.service, id_)
        whose = hand_ins.visible_members(call.service, it.kind, state, call.player)
        return Page(entries(call, state, whose), None)

    @it.route(
        "POST",
        f"{it.path}/folder",
        query=schemas.FolderQuery,
        body=Upload(FILE, limit=MAX_FOLDER_BYTES, admit=admit),
        replies={200: it.folder_report},
        refuses=[NotTheOrganiser, UploadsUnavailable, *it.closed],
    )
    def upload_folder(call: Call, id_: str) -> object:
        """Hand in a whole class's bots, as one of the staff.

        The body is a zip of a folder. Each file, zip or subfolder in it becomes a submission of the
        member whose label is in its name. A `roster.csv` in it can give other names for the
        members. A bot that a member handed in is kept, unless you `replace` it. It is safe to send
        twice. The verdicts follow in the list of entries.
        """
        service, query = call.service, call.query
        state, sent = hand_ins.upload_folder(service, it.kind, call.player, id_, call.body, **query)
        whose = hand_ins.visible_members(service, it.kind, state, call.player)
        items = tuple(
            it.folder_entry(
                **vars(each), file=sent.files.get(each.entrant), kept_own=each.entrant in sent.kept
            )
            for each in entries(call, state, whose)
            if each.label
        )
        return it.folder_report(items, None, tuple(sent.skipped))


def _table(
    call: Call, reply: RosterReport | Page[SignInLink], item: type, filename: str, status: int
) -> Response:
    if streaming.CSV in call.request.headers.get("Accept", "").lower():
        items = list(map(as_json, reply.items))
        has_teams = any(each.get("team") for each in items)
        columns = [name for name in plain.fields_of(item) if has_teams or name != "team"]
        rows = [[each[name] for name in columns] for each in items]
        response = streaming.spreadsheet(call, columns, rows, filename)
    else:
        response = json_response(reply)
    response.status_code, response.headers["Cache-Control"] = status, "no-store"
    return response
