"""The two ways to run a tree. The plain one defines the meaning, and the compiled one must agree with it."""
