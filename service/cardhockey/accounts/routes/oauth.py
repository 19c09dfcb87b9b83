"""Where OAuth's own formats are spoken, and the routes behind the page that asks for consent."""

from flask import Flask, Response, request

from cardhockey.accounts.replies import AppRequest, Decision, Permission
from cardhockey.accounts.routes.keys import CALLBACK
from cardhockey.accounts.routes.players import TAG
from cardhockey.accounts.rules.tokens import APP_SCOPES, MEANINGS
from cardhockey.accounts.use_cases import apps
from cardhockey.engine.refusals import Invalid
from cardhockey.http import health
from cardhockey.http.calls import Call, Site
from cardhockey.http.fields import Switch, Text
from cardhockey.http.links import path_of, url_of
from cardhockey.http.routing import json_response, route
from cardhockey.http.schemas import Input, about
from cardhockey.http.streaming import guarded

AUTHORIZE, TOKEN, REVOKE = "/oauth/authorize", "/oauth/token", "/oauth/revoke"

_EXAMPLE = (
    "response_type=code&client_id=scoreboard&redirect_uri=https://example.org/back&scope=play"
    "&code_challenge_method=S256&code_challenge=E9Melhoa2OwvFrEMTJguCHaoeK1t8URWbuGJSstw-cM"
)


class ConsentQuery(Input):
    request = Text(required=True, metadata=about(f"The query that was sent to `{AUTHORIZE}`."))


class Consent(ConsentQuery):
    allow = Switch(required=True)


@route("GET", "/v1/consent", tag=TAG, query=ConsentQuery)
def get_app_request(call: Call) -> AppRequest:
    """Get what an app asks for, to show it to the person who must decide."""
    origin, scopes = apps.read_request(call.service, url_of(AUTHORIZE), call.query["request"])
    return AppRequest(origin, tuple(Permission(each, MEANINGS[each]) for each in scopes))


@route(
    "POST",
    "/v1/consent",
    tag=TAG,
    scopes=["account"],
    body=Consent,
    example={"request": _EXAMPLE, "allow": True},
)
def answer_app_request(call: Call) -> Decision:
    """Allow or deny what an app asks for.

    Allowing needs a token, and denying does not.
    """
    approver = call.actor if call.body["allow"] else None
    return Decision(apps.decide(call.service, approver, url_of(AUTHORIZE), call.body["request"]))


def install(app: Flask, site: Site) -> None:
    service = site.service

    def form() -> dict[str, str]:
        health.check_format(service)
        site.throttle.spend(Call(site, request).address)
        request.max_content_length = service.config.max_body_bytes
        return request.form.to_dict()

    @app.get("/.well-known/oauth-authorization-server")
    def metadata() -> Response:
        return json_response(
            {
                "issuer": url_of(""),
                "authorization_endpoint": url_of(AUTHORIZE),
                "token_endpoint": url_of(TOKEN),
                "revocation_endpoint": url_of(REVOKE),
                "scopes_supported": APP_SCOPES,
                "response_types_supported": ["code"],
                "response_modes_supported": ["query"],
                "grant_types_supported": ["authorization_code"],
                "code_challenge_methods_supported": ["S256"],
                "token_endpoint_auth_methods_supported": ["none"],
                "revocation_endpoint_auth_methods_supported": ["none"],
            }
        )

    @app.get(AUTHORIZE)
    def authorize() -> Response:
        try:
            apps.read_request(service, url_of(AUTHORIZE), request.query_string.decode())
        except Invalid as fault:
            said = f"The app that sent you here made a mistake, and was given nothing.\n\n{fault}\n"
            return guarded(Response(said, 400, mimetype="text/plain"))
        return _to_page("authorize")

    @app.post(TOKEN)
    def token() -> Response:
        status, body, headers = apps.exchange(service, url_of(TOKEN), form())
        response = json_response(body, status)
        response.headers.update(headers)
        return response

    @app.post(REVOKE)
    def revoke() -> Response:
        if not (given := form().get("token")):
            fault = {"error": "invalid_request", "error_description": "Missing 'token' in request."}
            return json_response(fault, 400)
        apps.revoke(service, given)
        return json_response({})

    @app.get(CALLBACK)
    def back_from_provider() -> Response:
        return _to_page("provider")


def _to_page(screen: str) -> Response:
    location = path_of(f"/#/{screen}?{request.query_string.decode()}")
    return guarded(
        Response(status=303, headers={"Location": location, "Cache-Control": "no-store"})
    )
