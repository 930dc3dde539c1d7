"""marshmallow fields that are strict about types and lenient about spelling.

Each implements `_deserialize`, which is marshmallow's documented hook for a custom field.
"""

import re
from collections.abc import Callable, Sequence
from datetime import UTC, datetime
from typing import Any

from marshmallow import Schema, ValidationError, fields, validate

from sabacc.model.cards import LARGEST_BARE_VALUE, Deck
from sabacc.model.one_line import CONTROL
from sabacc.model.refusal import Invalid
from sabacc.model.spelling import name_meant, near_name
from sabacc_api.log.people import LONGEST_ACCOUNT

LONGEST_TEXT = 2000  # where a field states no limit of its own
LARGEST_NUMBER = 2**53 - 1
ACCOUNT_PATTERN = f"^[A-Za-z0-9_.:@+-]{{1,{LONGEST_ACCOUNT}}}$"

_LINE_BREAKS = str.maketrans("", "", "\r\n\t")


class Field(fields.Field[Any]):
    """`about` describes the field in openapi.yaml.

    `documented_as` names a schema there, for a value that the domain checks more exactly later.
    """

    default_error_messages = {  # noqa: RUF012
        "required": "Is required.",
        "null": "Must not be null.",
    }

    def __init__(self, *, about: str = "", documented_as: str = "", **options: Any) -> None:
        super().__init__(metadata={"description": about} if about else {}, **options)
        self.documented_as = documented_as


class Text(Field, fields.String):
    """Text that must have some characters must not be blank either."""

    def __init__(
        self, least: int = 0, most: int = LONGEST_TEXT, *, multiline: bool = False, **options: Any
    ) -> None:
        wanted = f"Must have {span(least, most)} characters."
        super().__init__(validate=validate.Length(least or None, most, error=wanted), **options)
        self.multiline, self.may_be_blank = multiline, not least

    def _deserialize(self, value: Any, *args: Any, **kwargs: Any) -> str:
        if not isinstance(value, str):
            raise ValidationError("Must be a string.")
        if control := CONTROL.search(value.translate(_LINE_BREAKS) if self.multiline else value):
            raise ValidationError(f"Must not hold the control character U+{ord(control[0]):04X}.")
        if not self.may_be_blank and not value.strip():
            raise ValidationError("Must not be blank.")
        return value


class Account(Field, fields.String):
    """The host's own id for a person."""

    def __init__(self, **options: Any) -> None:
        wanted = f"Must be 1 to {LONGEST_ACCOUNT} of the letters A-Z and a-z, digits and _.:@+-"
        super().__init__(validate=validate.Regexp(ACCOUNT_PATTERN, error=wanted), **options)

    def _deserialize(self, value: Any, *args: Any, **kwargs: Any) -> str:
        text: str = Text().deserialize(value)  # the pattern alone allows a last line break
        return text


class Hex(Field, fields.String):
    """Bytes, in the one spelling that the record has for them."""

    def __init__(self, digits: int, **options: Any) -> None:
        self.digits, self.wanted = digits, f"Must be {digits} hex digits, in lower case."
        pattern = validate.Regexp(f"^[0-9a-f]{{{digits}}}$", error=self.wanted)
        super().__init__(validate=pattern, **options)

    def _deserialize(self, value: Any, *args: Any, **kwargs: Any) -> str:
        if not isinstance(value, str) or len(value) != self.digits:
            raise ValidationError(self.wanted)  # the pattern alone allows a last line break
        return value


class WholeNumber(Field, fields.Integer):
    def __init__(
        self, least: int = -LARGEST_NUMBER, most: int = LARGEST_NUMBER, **options: Any
    ) -> None:
        bounds = validate.Range(least, most, error="Must be from {min} to {max}.")
        super().__init__(validate=bounds, **options)

    def _deserialize(self, value: Any, *args: Any, **kwargs: Any) -> int:
        if type(value) is not int:
            raise ValidationError("Must be a whole number.")
        return value


class Digits(WholeNumber):
    """A whole number in a query string."""

    def _deserialize(self, value: Any, *args: Any, **kwargs: Any) -> int:
        is_number = isinstance(value, str) and re.fullmatch(r"-?[0-9]{1,18}", value)
        return super()._deserialize(int(value) if is_number else value)


class Flag(Field, fields.Boolean):
    def _deserialize(self, value: Any, *args: Any, **kwargs: Any) -> bool:
        if not isinstance(value, bool):
            raise ValidationError("Must be true or false.")
        return value


class Switch(Flag):
    """A flag in a query string."""

    def _deserialize(self, value: Any, *args: Any, **kwargs: Any) -> bool:
        return super()._deserialize({"true": True, "false": False}.get(str(value).lower()))


class Word(Field):
    """One of a few values, in any letter case, and with spaces for dashes or underscores."""

    def __init__(self, choices: Sequence[Any], **options: Any) -> None:
        super().__init__(**options)
        self.choices = choices

    def _deserialize(self, value: Any, *args: Any, **kwargs: Any) -> Any:
        if type(value) in (str, int) and value in self.choices:
            return value
        hint = ""
        if isinstance(value, str):
            words = [choice for choice in self.choices if isinstance(choice, str)]
            if word := name_meant(value, words):
                return word
            if near := near_name(value, words):
                hint = f" Did you mean {near!r}?"
        raise ValidationError(f"Must be one of {', '.join(map(str, self.choices))}.{hint}")


class Card(Field):
    """A card in a play. It loads as a code, or as a bare value for the service to resolve."""

    def __init__(self, deck: Deck, **options: Any) -> None:
        super().__init__(**options)
        self.deck = deck

    def _deserialize(self, value: Any, *args: Any, **kwargs: Any) -> str:
        is_bare_value = type(value) is int and abs(value) <= LARGEST_BARE_VALUE
        if not isinstance(value, str) and not is_bare_value:
            raise ValidationError(f"Must be a card, such as {self.deck.codes[0]!r}, or its value.")
        try:
            return self.deck.read(value, "")
        except Invalid as invalid:
            raise ValidationError(invalid.message) from None


class Instant(Field):
    """A date, or a date and time. With no zone it is UTC."""

    def _deserialize(self, value: Any, *args: Any, **kwargs: Any) -> datetime:
        try:
            # An unescaped + in a query string arrives as a space.
            instant = datetime.fromisoformat(re.sub(r"(:\d\d|\.\d+) ", r"\1+", value))
            return instant.replace(tzinfo=instant.tzinfo or UTC).astimezone(UTC)
        except (TypeError, ValueError, OverflowError):
            raise ValidationError("Must be a date or time, such as 2026-05-04T20:15Z.") from None


class Either(Field):
    """The value as the first of these fields that accepts it."""

    def __init__(self, *choices: Field, **options: Any) -> None:
        super().__init__(**options)
        self.choices = choices

    def _deserialize(self, value: Any, *args: Any, **kwargs: Any) -> Any:
        complaints = []
        for choice in self.choices:
            try:
                return choice.deserialize(value)
            except ValidationError as error:
                complaints.append(first_complaint(error.messages)[1].rstrip("."))
        raise ValidationError(
            ", or ".join(dict.fromkeys(complaints)).replace("or Must", "or") + "."
        )


class Items(Field):
    """A JSON array, whose length is checked before its items are."""

    def __init__(self, item: Field, least: int, most: int | None, **options: Any) -> None:
        super().__init__(**options)
        self.item, self.least, self.most = item, least, most

    def _deserialize(self, value: Any, *args: Any, **kwargs: Any) -> Any:
        if not isinstance(value, list):
            raise ValidationError("Must be a list.")
        if len(value) < self.least or (self.most is not None and len(value) > self.most):
            raise ValidationError(
                f"Must have {span(self.least, self.most)} items, not {len(value)}."
            )
        return tuple(_part(index, self.item, item) for index, item in enumerate(value))


class Pairs(Field):
    """A JSON object with keys of the caller's choice, whose size is checked first."""

    def __init__(self, key: Field, value: Field, most: int, **options: Any) -> None:
        super().__init__(**options)
        self.key, self.value, self.most = key, value, most

    def _deserialize(self, value: Any, *args: Any, **kwargs: Any) -> Any:
        if not isinstance(value, dict):
            raise ValidationError("Must be a JSON object.")
        if len(value) > self.most:
            raise ValidationError(f"Must have at most {self.most} keys, not {len(value)}.")
        return {self._key(key): _part(key, self.value, item) for key, item in value.items()}

    def _key(self, key: str) -> Any:
        try:
            return self.key.deserialize(key)
        except ValidationError as error:
            complaint = first_complaint(error.messages)[1]
            raise ValidationError(complaint.replace("Must", "A key must", 1)) from None


class Nested(Field):
    """A JSON object that a schema loads, as the value that `makes` builds from its fields."""

    def __init__(self, schema: Schema, makes: Callable[..., Any] = dict, **options: Any) -> None:
        super().__init__(**options)
        self.schema, self.makes = schema, makes

    def _deserialize(self, value: Any, *args: Any, **kwargs: Any) -> Any:
        return self.makes(**self.schema.load(value))


def span(least: int | None, most: int | None) -> str:
    if most is None:
        return f"at least {least}"
    return f"{least} to {most}" if least else f"at most {most}"


def _part(name: int | str, field: Field, value: Any) -> Any:
    """Stops at the first fault, so that a body with thousands costs no more than one."""
    try:
        return field.deserialize(value)
    except ValidationError as error:
        raise ValidationError({name: error.messages}) from None


def first_complaint(messages: Any) -> tuple[list[str], str]:
    """The path to the first thing that marshmallow found wrong, and what it said."""
    path = []
    while not isinstance(messages, str):
        if isinstance(messages, dict):
            name, messages = next(iter(messages.items()))
            path.append(str(name)[:64])
        else:
            messages = messages[0]
    return [name for name in path if name != "_schema"], messages
