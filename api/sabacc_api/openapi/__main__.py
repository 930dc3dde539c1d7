"""`python -m sabacc_api.openapi` rewrites openapi.yaml."""

from sabacc_api.openapi.document import document
from sabacc_api.openapi.layout import as_yaml
from sabacc_api.web.reference import specification

specification().write_text(as_yaml(document()), encoding="utf-8")
