"""Answering every error as a problem in JSON."""

from flask import Response, request
from gunicorn.http.errors import ParseException
from werkzeug.exceptions import HTTPException, MethodNotAllowed

from sabacc.model.refusal import Invalid
from sabacc_api.damage import Damaged
from sabacc_api.http.declaration import json_reply
from sabacc_api.problems import Problem, Unavailable
from sabacc_api.telemetry.logs import log, log_fault


def answer_error(error: Exception) -> Response:
    problem = _problem(error)
    status = problem.details.status
    response = json_reply(problem.details, status, "application/problem+json")
    if status == 401:
        response.headers["WWW-Authenticate"] = "Bearer"
    elif status in (429, 503):
        response.headers["Retry-After"] = str(problem.retry_after)
    elif isinstance(error, MethodNotAllowed):
        response.headers["Allow"] = ", ".join(sorted(error.valid_methods or ()))
    return response


def _problem(error: Exception) -> Problem:
    match error:
        case Problem():
            return error
        case Invalid():
            return Problem.of(error.refusal())
        case Unavailable():
            log.warning("The database is unavailable: %s", error)
            advice = "Try again shortly, with the same Idempotency-Key."
            return Problem("unavailable", f"The database is unavailable. {advice}")
        case Damaged():
            log_fault(error)
            return Problem("internal", str(error))
        case HTTPException(code=404):
            return Problem("not_found", f"There is no such route. See {request.script_root}/docs.")
        case HTTPException(code=405):
            return Problem("method_not_allowed", f"This route does not take {request.method}.")
        case HTTPException(code=413):
            return Problem("too_large", f"The body may have {request.max_content_length:,} bytes.")
        case ParseException():  # in a chunked body
            return Problem("malformed", "The body's chunks could not be read.")
        case HTTPException(code=int(status)) if status < 500:
            return Problem("malformed", "The request could not be read.")
    log_fault(error)
    return Problem("internal", "The server has a fault, and has logged it.")
