"""`python -m api.openapi` rewrites openapi.yaml."""

from api.openapi.document import document
from api.openapi.layout import as_yaml
from api.routes.reference import specification

specification().write_text(as_yaml(document()), encoding="utf-8")
