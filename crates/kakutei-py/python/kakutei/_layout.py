"""The command line's rules for putting our columns beside an input's own."""

from collections import Counter
from collections.abc import Container, Iterable

CLASH_PREFIX = "kakutei_"


def free_name(name: str, taken: Container[str]) -> str:
    """The name of one of our columns, which gives way to the input's."""
    while name in taken:
        name = CLASH_PREFIX + name
    return name


def numbered(names: Iterable[str]) -> list[tuple[str, int]]:
    """Each name with the number of its earlier uses, as a name can repeat in a header."""
    uses: Counter[str] = Counter()
    keys = []
    for name in names:
        keys.append((name, uses[name]))
        uses[name] += 1
    return keys


def distinct(names: Iterable[str]) -> list[str]:
    """Repeated names become `name.1`, `name.2` and so on, as in pandas."""
    keys = numbered(names)
    taken = {name for name, _ in keys}
    result = []
    for name, uses in keys:
        renamed, suffix = name, uses
        while uses and renamed in taken:
            renamed, suffix = f"{name}.{suffix}", suffix + 1
        taken.add(renamed)
        result.append(renamed)
    return result
