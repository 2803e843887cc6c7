"""The web door's cookies, which share a site with other apps."""

import re

from aiohttp import web

PLAYER = "parlour"
_AT_ROOT = "parlour-at-root"
_SECONDS = 400 * 86400


def values(request: web.Request, name: str) -> list[str]:
    """Every value of that name, the one for the longest path first (RFC 6265).

    `request.cookies` keeps only the last, and before aiohttp 3.13.2 loses all that follow
    another app's cookie with a space or a quote in it.
    """
    pairs = ";".join(request.headers.getall("Cookie", [])).split(";")
    return [
        each.partition("=")[2].strip() for each in pairs if each.lstrip().startswith(f"{name}=")
    ]


def put(request: web.Request, response: web.Response, name: str, value: str) -> None:
    """With no path, the browser keeps it to the page's own, which a proxy hides from us."""
    secure = request.headers.get("X-Forwarded-Proto") == "https" or None
    response.set_cookie(
        name, value, path="", max_age=_SECONDS, httponly=True, samesite="Lax", secure=secure
    )


def keep_to_path(request: web.Request, response: web.Response) -> None:
    """Release 1.0 gave its cookie to the whole site. That one goes once the path has its copy,
    unless there is also a parlour at the site's root, whose cookie it is.
    """
    path = request.headers.get("X-Parlour-Path")
    if path == "/":
        put(request, response, _AT_ROOT, "1")
    elif path and not values(request, _AT_ROOT):
        tokens = values(request, PLAYER)
        if len(tokens) == 2 and tokens[0] == tokens[1]:
            response.del_cookie(PLAYER, path="/")


def token(request: web.Request) -> str | None:
    sound = (each for each in values(request, PLAYER) if re.fullmatch("[0-9a-f]{64}", each))
    return next(sound, None)
