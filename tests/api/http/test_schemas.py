from importlib import import_module

from sabacc.calculators.settlements import PlayedHand, PlayedSeat
from sabacc_api.http.fields import Nested
from sabacc_api.http.loading import Strict
from sabacc_api.rules.schemas import SettlementRequestSchema


def test_a_schema_takes_every_field_of_the_value_that_it_loads():
    import_module("sabacc_api.all_routes")  # which declares every schema
    schemas = {PlayedHand: SettlementRequestSchema()}
    for outer in Strict.__subclasses__():
        for field in outer().fields.values():
            if isinstance(inner := getattr(field, "item", field), Nested):
                schemas[inner.makes] = inner.schema

    assert PlayedSeat in schemas
    for value, schema in schemas.items():
        assert set(getattr(value, "__struct_fields__", ())) <= schema.fields.keys(), value
