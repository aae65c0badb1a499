"""Programs as data: trees, their types and primitives, grammars and languages."""
