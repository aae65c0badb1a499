"""How problems are written and found: `define` and `extend`, problem files, and the catalog."""
