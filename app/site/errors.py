"""Turns every failure into a problem document under /api, and into a page elsewhere."""

import logging
from contextlib import suppress
from http import HTTPStatus
from urllib.parse import urlencode

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from sqlalchemy.exc import OperationalError
from starlette.exceptions import HTTPException

from app.accounts.auth import browser_member
from app.problems import Problem, describe_errors
from app.site.rendering import here, page, see_other
from rules.core.refusal import Refusal

PROBLEM_JSON = "application/problem+json"
_log = logging.getLogger(__name__)


def handle_errors(app: FastAPI) -> None:
    expected = (Problem, Refusal, RequestValidationError, HTTPException, OperationalError)
    for error_type in (*expected, Exception):
        app.add_exception_handler(error_type, _respond)


def _as_problem(error: Exception) -> Problem:
    match error:
        case Problem():
            return error
        case Refusal():
            return Problem(HTTPStatus.UNPROCESSABLE_ENTITY, str(error), rule=error.rule)
        case RequestValidationError():
            return Problem(HTTPStatus.UNPROCESSABLE_ENTITY, describe_errors(error.errors()))
        case HTTPException(status_code=HTTPStatus.NOT_FOUND):
            return Problem(HTTPStatus.NOT_FOUND, "There is nothing at this address.")
        case HTTPException():
            return Problem(HTTPStatus(error.status_code), f"{error.detail}.")
        case OperationalError():
            _log.error("The database failed: %s", error.orig)
            detail = "The database is not answering. Please try again in a moment."
            return Problem(HTTPStatus.SERVICE_UNAVAILABLE, detail)
    return Problem(HTTPStatus.INTERNAL_SERVER_ERROR, "The server failed. Its log has the cause.")


def _respond(request: Request, error: Exception) -> Response:
    problem = _as_problem(error)
    unauthorized = problem.status is HTTPStatus.UNAUTHORIZED
    if request.url.path.startswith(("/api/", "/healthz")):
        headers = error.headers if isinstance(error, HTTPException) else problem.headers
        if unauthorized:
            headers = {"WWW-Authenticate": "Bearer"}
        return JSONResponse(problem.document(), problem.status, headers, PROBLEM_JSON)
    if unauthorized:
        onward = here(request) if request.method == "GET" else "/"
        return see_other(f"/signin?{urlencode({'next': onward})}")
    member = None
    with suppress(OperationalError):
        member = browser_member(request)
    return page(request, member, "error.html", problem)
