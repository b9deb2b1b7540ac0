"""Spells out a crate's public items from rustdoc's JSON, one line each.

A line holds what a caller can depend on, and nothing that moving code would change: types go by
their names and not their modules, and arguments by their types and not their names.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import Any

Json = Any

# The compiler's own marker traits, which no stable program can name.
UNSTABLE_TRAITS = {"Freeze", "StructuralPartialEq", "UnsafeUnpin"}


class Crate:
    def __init__(self, document: Json) -> None:
        self.document = document

    def lines(self) -> set[str]:
        root = self.item(self.document["root"])
        return set(self.describe(root["name"], root))

    def item(self, number: int) -> Json:
        return self.document["index"].get(str(number))

    def describe(self, path: str, item: Json) -> Iterator[str]:
        [(kind, body)] = item["inner"].items()
        if kind == "function":
            yield f"{path}: {self.function(body)}"
        elif kind in ("constant", "static", "assoc_const", "type_alias", "assoc_type"):
            yield f"{path}: {kind} {self.spell(body['type'])}"
        elif kind == "struct_field":
            yield f"{path}: field {self.spell(body)}"
        elif kind == "module":
            yield f"{path}: module"
            yield from self.members(path, body["items"])
        elif kind == "trait":
            required = (self.item(number) for number in body["items"])
            names = [it["name"] for it in required if not it["inner"].get("function", {}).get("has_body")]
            yield f"{path}: trait{self.generics(body['generics'])}: {self.bounds(body['bounds'])} needs {names}"
            yield from self.members(path, body["items"])
        elif kind in ("struct", "enum", "variant"):
            yield from self.data(path, kind, item)
        else:
            raise SystemExit(f"{path}: cannot describe a {kind}")

    def members(self, parent: str, numbers: Iterable[int | None]) -> Iterator[str]:
        for item in (self.item(number) for number in numbers if number is not None):
            use = item["inner"].get("use")
            if use is None:
                yield from self.describe(f"{parent}::{item['name']}", item)
            elif use["is_glob"]:
                raise SystemExit(f"{parent}: a glob hides what it exports")
            elif target := self.item(use["id"]):
                yield from self.describe(f"{parent}::{use['name']}", target)
            else:
                yield f"{parent}::{use['name']}: is {use['source']}"

    def data(self, path: str, kind: str, item: Json) -> Iterator[str]:
        body = item["inner"][kind]
        shape = body.get("kind")
        fields: Json = next(iter(shape.values())) if isinstance(shape, dict) else []
        hidden = fields["has_stripped_fields"] if isinstance(fields, dict) else None in fields
        parts = body.get("variants") or (fields["fields"] if isinstance(fields, dict) else fields)
        # A caller can match or build all of it, so even an addition would be a break.
        closed = not hidden and "non_exhaustive" not in item["attrs"]
        whole = f" of exactly {[self.item(part)['name'] for part in parts]}" if closed and parts else ""
        generics = self.generics(body["generics"]) if "generics" in body else ""
        yield f"{path}: {kind}{generics}{whole}"
        yield from self.members(path, parts)
        for number in body.get("impls", []):
            yield from self.implementation(path, self.item(number)["inner"]["impl"])

    def implementation(self, path: str, block: Json) -> Iterator[str]:
        if block["blanket_impl"] or block["is_negative"]:
            return
        generics = self.generics(block["generics"], lifetimes=False)
        if block["trait"] is None:
            suffix = f" in impl{generics}" if generics else ""
            yield from (line + suffix for line in self.members(path, block["items"]))
        elif (name := self.path(block["trait"])) not in UNSTABLE_TRAITS:
            yield f"{path}: impl {name} for {self.spell(block['for'])}{generics}"
            types = [number for number in block["items"] if "assoc_type" in self.item(number)["inner"]]
            yield from self.members(f"<{path} as {name}>", types)

    def function(self, body: Json) -> str:
        flags = [flag for flag in ("const", "async", "unsafe") if body["header"][f"is_{flag}"]]
        return " ".join([*flags, "fn"]) + self.call(body["sig"]) + self.generics(body["generics"])

    def call(self, signature: Json) -> str:
        inputs = (each[1] if isinstance(each, list) else each for each in signature["inputs"])
        output = f" -> {self.spell(signature['output'])}" if signature["output"] else ""
        return f"({', '.join(map(self.spell, inputs))}){output}"

    def generics(self, generics: Json, lifetimes: bool = True) -> str:
        """The parameters in order, each with its bounds, wherever those were written."""
        bounds: dict[str, list[Json]] = {}
        for parameter in generics["params"]:
            [(kind, body)] = parameter["kind"].items()
            if not body.get("is_synthetic") and (lifetimes or kind != "lifetime"):
                bounds[parameter["name"]] = list(body.get("bounds", []))
        for clause in generics["where_predicates"]:
            if predicate := clause.get("bound_predicate"):
                bounds.setdefault(self.spell(predicate["type"]), []).extend(predicate["bounds"])
        spelt = (f"{name}: {self.bounds(each)}" if each else name for name, each in bounds.items())
        return f" [{', '.join(spelt)}]" if bounds else ""

    def bounds(self, bounds: list[Json]) -> str:
        def spell(bound: Json) -> str:
            if trait := bound.get("trait_bound"):
                return ("?" if trait["modifier"] == "maybe" else "") + self.path(trait["trait"])
            return "use<..>" if "use" in bound else str(bound.get("outlives", bound))

        return " + ".join(sorted(map(spell, bounds)))

    def path(self, path: Json) -> str:
        known = self.document["paths"].get(str(path["id"]))
        segments = known["path"] if known else path["path"].split("::")
        name = str(segments[-1])
        # These names are common, so only their module tells them apart.
        if known and known["crate_id"] != 0 and name in ("Error", "Result", "Write"):
            name = "::".join([*segments[1:2], name]).removeprefix("result::")
        arguments = path["args"] or {}
        if "parenthesized" in arguments:
            return name + self.call(arguments["parenthesized"])
        angled = arguments.get("angle_bracketed", {"args": [], "constraints": []})
        parts = [self.spell(each["type"]) if "type" in each else str(*each.values()) for each in angled["args"]]
        for constraint in angled["constraints"]:
            parts.append(f"{constraint['name']} = {self.spell(constraint['binding']['equality']['type'])}")
        return f"{name}<{', '.join(parts)}>" if parts else name

    def spell(self, type_: Json) -> str:
        [(kind, body)] = (type_ or {"primitive": "_"}).items()
        match kind:
            case "primitive" | "generic":
                return str(body)
            case "resolved_path":
                return self.path(body)
            case "borrowed_ref":
                lifetime = f"{body['lifetime']} " if body["lifetime"] else ""
                return f"&{lifetime}{'mut ' * body['is_mutable']}{self.spell(body['type'])}"
            case "slice":
                return f"[{self.spell(body)}]"
            case "array":
                return f"[{self.spell(body['type'])}; {body['len']}]"
            case "tuple":
                return f"({', '.join(map(self.spell, body))})"
            case "impl_trait":
                return f"impl {self.bounds(body)}"
            case "dyn_trait":
                return "dyn " + " + ".join(sorted(self.path(each["trait"]) for each in body["traits"]))
            case "qualified_path":
                return f"{self.spell(body['self_type'])}::{body['name']}"
            case "function_pointer":
                return f"fn{self.call(body['sig'])}"
        raise SystemExit(f"cannot spell a type of kind {kind}")
