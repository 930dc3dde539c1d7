"""The document as YAML that is easy to read and to diff."""

from typing import Any

import yaml

_HEADING = "# Written by `python -m sabacc_api.openapi`. Change the code, not this file.\n"
_LONGEST_INLINE = 72


class _Dumper(yaml.SafeDumper):
    def ignore_aliases(self, data: Any) -> bool:
        return True

    def represent_data(self, data: Any) -> yaml.Node:
        node = super().represent_data(data)
        if isinstance(node, yaml.MappingNode):
            node.flow_style = len(repr(data)) <= _LONGEST_INLINE
        elif isinstance(data, str) and "\n" in data:
            node.style = "|"  # type: ignore[attr-defined]
        return node


def as_yaml(document: dict[str, Any]) -> str:
    style: dict[str, Any] = {"allow_unicode": True, "default_flow_style": None, "width": 100}
    text: str = yaml.dump(document, Dumper=_Dumper, sort_keys=False, **style)
    return _HEADING + text
