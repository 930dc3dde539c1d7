"""A Coruscant Shift view's `details`, in words."""

from collections.abc import Iterator

from sabacc.model.view import View


def table_notes(view: View) -> Iterator[str]:
    if view.details["target"] is not None:
        yield f"Target: {view.details['target']}, in {view.details['suit'].title()}s."
