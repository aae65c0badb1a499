"""The planner language: a search walks the shadow forward, and the tree says what each position is worth."""
