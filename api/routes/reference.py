"""The API reference."""

from flask import Blueprint

routes = Blueprint("reference", __name__)
