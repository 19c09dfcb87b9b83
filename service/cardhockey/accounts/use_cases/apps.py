"""OAuth 2 for outside apps: the code flow with PKCE. Authlib speaks the protocol.

An app does not register, so its `client_id` proves nothing. It is known by the origin that its
code is sent to, which is what the person is shown.
"""

import re
from collections.abc import Mapping
from typing import Any, NamedTuple
from urllib.parse import parse_qsl

from authlib.common.security import is_secure_transport
from authlib.oauth2 import OAuth2Error, OAuth2Request, rfc6749
from authlib.oauth2.rfc6749.requests import BasicOAuth2Payload
from authlib.oauth2.rfc7636 import CodeChallenge

from cardhockey.accounts.rules.tokens import APP_SCOPES, Bearer, Scope, Use, in_order
from cardhockey.accounts.use_cases import players, tokens
from cardhockey.config import DAY_MS
from cardhockey.engine.plain import Json
from cardhockey.engine.refusals import Invalid
from cardhockey.service import Service

TOKEN_DAYS = 365
_CODE = Use("an app's token", 300, once=True)
_USUAL_SCOPE = "read"
# Strict, so that no browser can read another origin out of it than the person was shown.
_WEB = re.compile(r"(https?://(?:[a-z0-9.-]{1,253}|\[[0-9a-f:]+\])(?::\d{1,5})?)(?:[/?][!\"$-~]*)?")
_NATIVE = re.compile(r"([a-z][a-z0-9+-]{0,60}(?:\.[a-z0-9+-]{1,60}){1,8}:)[!\"$-~]*")


class Asked(NamedTuple):
    origin: str
    scopes: tuple[Scope, ...]


class Answer(NamedTuple):
    status: int
    body: Json
    headers: dict[str, str]


def read_request(service: Service, url: str, query: str) -> Asked:
    """What an app asks for. A faulty request is refused here, and nobody is sent on to its URI."""
    request = _Server(service).consent(url, query).request
    origin = _origin_of(request.payload.redirect_uri or "")
    return Asked(origin or "", in_order((request.scope or _USUAL_SCOPE).split()))


def decide(service: Service, approver: Bearer | None, url: str, query: str) -> str:
    """Where to send the browser. With no approver, the request is denied."""
    if approver:
        for scope in read_request(service, url, query).scopes:
            tokens.require(approver, scope)
    server = _Server(service)
    grant = server.consent(url, query)
    answer = server.create_authorization_response(grant.request, approver, grant)
    return answer.headers["Location"]


def exchange(service: Service, url: str, form: Mapping[str, str]) -> Answer:
    return _Server(service).create_token_response((url, form))


def revoke(service: Service, token: str) -> None:
    """An app gives its own token up."""
    if bearer := service.players.bearer(token):
        for each in players.keys_of(service, bearer.player).tokens:
            if each.digest == bearer.digest and each.via == "app":
                players.drop_token(service, bearer.player, each.id)


def _origin_of(uri: str) -> str | None:
    found = _WEB.fullmatch(uri) if is_secure_transport(uri) else _NATIVE.fullmatch(uri)
    return found[1] if found else None


class _App(rfc6749.ClientMixin):
    def __init__(self, client_id: str) -> None:
        self._id = client_id

    def get_client_id(self) -> str:
        return self._id

    def get_default_redirect_uri(self) -> None:
        return None

    def get_allowed_scope(self, scope: str | None) -> str:
        if unknown := set((scope or "").split()) - set(APP_SCOPES):
            why = "is never given to an app" if unknown == {"account"} else "is not known"
            raise rfc6749.InvalidScopeError(f"A scope {why}. Use {', '.join(APP_SCOPES)}.")
        return " ".join(in_order((scope or "").split())) or _USUAL_SCOPE

    def check_redirect_uri(self, redirect_uri: str) -> bool:
        if not _origin_of(redirect_uri):
            raise rfc6749.InvalidRequestError(
                "The redirect_uri must be https, http on this device, or a scheme such as"
                " com.example.app. Its host is in lower case, and it has no fragment."
            )
        return True

    def check_endpoint_auth_method(self, method: str, endpoint: str) -> bool:
        return method == "none"

    def check_response_type(self, response_type: str) -> bool:
        return response_type == "code"

    def check_grant_type(self, grant_type: str) -> bool:
        return grant_type == "authorization_code"


class _Code(rfc6749.AuthorizationCodeMixin):
    code_challenge_method = "S256"

    def __init__(self, held: Json) -> None:
        self.held, self.code_challenge = held, held["code_challenge"]

    def get_redirect_uri(self) -> str:
        return str(self.held["redirect_uri"])

    def get_scope(self) -> str:
        return str(self.held["scope"])


class _Grant(rfc6749.AuthorizationCodeGrant[_App, Bearer, _Code]):
    TOKEN_ENDPOINT_AUTH_METHODS = ["none"]  # noqa: RUF012
    server: "_Server"

    def save_authorization_code(self, code: str, request: OAuth2Request[_App, Bearer]) -> None:
        service, given = self.server.service, request.payload.data
        held = {name: given[name] for name in ("client_id", "redirect_uri", "code_challenge")}
        held |= {"scope": request.scope or _USUAL_SCOPE, "approver": request.user.digest}
        service.db.write([service.players.keys.issue_ticket(code, _CODE, held)])

    def query_authorization_code(self, code: str, client: _App) -> _Code:
        if (held := self.server.service.players.keys.redeem_ticket(code, _CODE)) is None:
            raise rfc6749.InvalidGrantError("The code has been used, has expired or is wrong.")
        if held["client_id"] != client.get_client_id():
            raise rfc6749.InvalidGrantError("The code was given to another client_id.")
        return _Code(held)

    def delete_authorization_code(self, authorization_code: _Code) -> None:
        """Reading it has used it up, so a wrong verifier gets no second try."""

    def authenticate_user(self, authorization_code: _Code) -> Bearer | None:
        return tokens.still_valid(self.server.service, authorization_code.held["approver"])


class _OnlyS256(CodeChallenge):
    SUPPORTED_CODE_CHALLENGE_METHOD = ["S256"]  # noqa: RUF012


class _Request(OAuth2Request[_App, Bearer]):
    def __init__(self, url: str, fields: Mapping[str, str]) -> None:
        super().__init__("POST", url)
        self.payload = BasicOAuth2Payload(fields)

    @property
    def form(self) -> Mapping[str, str]:
        return self.payload.data

    args = form


class _Server(rfc6749.AuthorizationServer[_App, Bearer, Answer]):
    defer_anonymous_errors = False

    def __init__(self, service: Service) -> None:
        super().__init__()
        self.service = service
        self.register_grant(_Grant, [_OnlyS256()])
        self.register_token_generator("default", self._issue)

    def consent(self, url: str, query: str) -> Any:
        pairs = parse_qsl(query.removeprefix("?"))
        if len(fields := dict(pairs)) < len(pairs):
            raise Invalid("request", "it gives a parameter twice")
        try:
            return self.get_consent_grant((url, fields))
        except OAuth2Error as error:
            why = error.get_error_description() or "see RFC 6749"
            raise Invalid("request", f"{error.error}: {why.rstrip('.')}") from None

    def query_client(self, client_id: str) -> _App:
        return _App(client_id)

    def _issue(self, user: Bearer, scope: str, request: _Request, **_: object) -> Json:
        service, origin = self.service, _origin_of(request.authorization_code.get_redirect_uri())
        secret, token = players.new_token(service, origin or "", "app")
        ends = min(filter(None, [token.created_at + TOKEN_DAYS * DAY_MS, user.expires_at]))
        token = token._replace(scopes=in_order(scope.split()), expires_at=ends)
        players.change_keys(service, user.player, lambda it: tokens.admitting(service, it, token))
        life = (ends - token.created_at) // 1000
        return {"access_token": secret, "token_type": "Bearer", "expires_in": life, "scope": scope}

    def save_token(self, token: Json, request: OAuth2Request[_App, Bearer]) -> None:
        """It was saved as it was made."""

    def send_signal(self, name: str, *args: Any, **kwargs: Any) -> None:
        """Nothing listens."""

    def create_oauth2_request(self, request: Any) -> _Request:
        return _Request(*request)

    def handle_response(self, status: Any, body: Any, headers: list[tuple[str, str]]) -> Answer:
        return Answer(status, body, dict(headers))
