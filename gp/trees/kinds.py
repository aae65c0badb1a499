"""The types of a language, and which of them may stand for which."""

from types import UnionType
from typing import Annotated, Any, NamedTuple, TypeAliasType, get_args, get_origin


class Kind(NamedTuple):
    """`Annotated[int, "Name"]` or a NewType is a kind of its own: it is held as its base, and stands for no other."""

    name: str
    base: Any  # the class of its values, or None for an action
    is_apart: bool = False
    parameters: tuple[Kind, ...] = ()  # as in list[float]; of a union, its members

    @classmethod
    def of(cls, annotation: Any, within: tuple[TypeAliasType, ...] = ()) -> Kind:
        """`within` holds the `type` statements that are being spelt out, since one may name itself."""
        origin, arguments = get_origin(annotation), get_args(annotation)
        if isinstance(alias := origin or annotation, TypeAliasType) and alias not in within:
            return cls.of(alias.__value__[arguments] if arguments else alias.__value__, (*within, alias))
        if annotation is None or annotation is type(None):
            return cls("action", None, is_apart=True)
        if annotation is ...:
            return cls("...", annotation)
        if origin is Annotated:
            return cls("-".join(map(str, arguments[1:])), cls.of(arguments[0], within).base, is_apart=True)
        if hasattr(annotation, "__supertype__"):
            return cls(annotation.__name__, cls.of(annotation.__supertype__).base, is_apart=True)
        parameters = tuple(cls.of(each, within) for each in arguments)
        if origin is UnionType:
            members = tuple(sorted(parameters, key=lambda each: each.name))
            return cls("|".join(each.name for each in members), UnionType, parameters=members)
        base = origin or annotation
        listed = f"[{','.join(each.name for each in parameters)}]" if parameters else ""
        return cls(getattr(base, "__name__", str(base)) + listed, base, annotation is bool, parameters)

    def fits(self, wanted: Kind) -> bool:
        """Whether a value of this kind may stand where one of another is wanted."""
        if self == wanted:
            return True
        if self.base is UnionType:
            return all(member.fits(wanted) for member in self.parameters)
        if wanted.base is UnionType:
            return any(self.fits(member) for member in wanted.parameters)
        if self.is_apart or wanted.is_apart:
            return False
        if self.parameters and wanted.parameters and self.parameters != wanted.parameters:
            return False
        is_whole_for_real = wanted.base is float and _is_subclass(self.base, int)
        return wanted.base is Any or is_whole_for_real or _is_subclass(self.base, wanted.base)


def _is_subclass(one: Any, other: Any) -> bool:
    try:
        return issubclass(one, other)
    except TypeError:  # not every annotation is a class
        return False
