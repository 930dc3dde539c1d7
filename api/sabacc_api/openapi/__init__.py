"""Writes openapi.yaml from the schemas. It needs the dev packages, so no route imports it."""
